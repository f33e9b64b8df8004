#include "runtime/sim/kernel_arguments.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "runtime/sim/kernel.h"
#include "runtime/sim/launch.h"

namespace tileproof::sim {
namespace {

// HIP always launches in three dimensions.
constexpr int kDimensions = 3;
// The widest scalar load.
constexpr uint32_t kPadding = 64;

// Remainders, global offsets and the pointers to runtime services are zero.
uint64_t HiddenValue(std::string_view kind, const Launch& launch) {
  for (int axis = 0; axis < kDimensions; ++axis) {
    const std::string_view name = std::string_view("xyz").substr(axis, 1);
    if (kind == absl::StrCat("hidden_block_count_", name))
      return launch.grid[axis];
    if (kind == absl::StrCat("hidden_group_size_", name))
      return launch.workgroup[axis];
  }
  if (kind == "hidden_grid_dims") return kDimensions;
  return kind == "hidden_dynamic_lds_size" ? launch.dynamic_lds_bytes : 0;
}

struct DispatchPacket {
  uint16_t header = 0;
  uint16_t dimensions = kDimensions;
  std::array<uint16_t, 4> workgroup_size = {};
  Dim3 grid_size = {};  // In work-items.
  uint32_t private_segment_size = 0;
  uint32_t group_segment_size = 0;
};

}  // namespace

std::vector<uint8_t> BuildKernargSegment(const Kernel& kernel,
                                         const Launch& launch) {
  const uint32_t size = kernel.signature.kernarg_bytes;
  std::vector<uint8_t> segment((size + kPadding - 1) / kPadding * kPadding,
                               0xff);
  auto given = launch.arguments.begin();
  for (const Signature::Argument& argument : kernel.signature.arguments) {
    uint8_t* place = segment.data() + argument.offset;
    if (argument.is_hidden()) {
      const uint64_t value = HiddenValue(argument.kind, launch);
      std::memcpy(place, &value, std::min<size_t>(argument.size, sizeof value));
    } else {
      std::memcpy(place, *given++, argument.size);
    }
  }
  return segment;
}

std::vector<uint8_t> BuildDispatchPacket(const Kernel& kernel,
                                         const Launch& launch) {
  DispatchPacket packet;
  for (int axis = 0; axis < kDimensions; ++axis) {
    packet.workgroup_size[axis] = launch.workgroup[axis];
    packet.grid_size[axis] = launch.grid[axis] * launch.workgroup[axis];
  }
  packet.group_segment_size =
      kernel.static_lds_bytes + launch.dynamic_lds_bytes;
  const auto bytes = std::bit_cast<std::array<uint8_t, sizeof packet>>(packet);
  return {bytes.begin(), bytes.end()};
}

}  // namespace tileproof::sim
