// Assembles and runs small kernels for tests, through the emulator's library.

#ifndef TILEPROOF_RUNTIME_SIM_TEST_KERNEL_H_
#define TILEPROOF_RUNTIME_SIM_TEST_KERNEL_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/sim/counts.h"
#include "runtime/sim/hip_api.h"

namespace tileproof::sim {

using Sizes = std::array<uint32_t, 3>;

struct TestOptions {
  Sizes grid = {1, 1, 1};
  Sizes workgroup = {64, 1, 1};
  uint32_t lds_bytes = 1024;
  std::vector<uint32_t> input = Sequence(256, 100);
  size_t output_words = 256;

  std::string_view cpu = "gfx942";
  std::string_view descriptor = ".amdhsa_float_denorm_mode_32 3";
  std::string_view before_entry = "";

  // first, first + 1, and so on.
  static std::vector<uint32_t> Sequence(int count, uint32_t first);
};

// The code object of the kernel `test(input, output)`. When `body` starts:
//
//   s[0:1]  the arguments; the hidden block count x is at 16, group size y at
//   30 s2, s3, s4  the workgroup's id s[8:9]  input     s[10:11]  output v0 the
//   work-item's packed id     v1  4 * v0
//
// There are 64 VGPRs and 32 AGPRs.
std::string AssembleKernel(std::string_view body,
                           const TestOptions& options = {});

inline constexpr uint32_t kNeverWritten = 0xffffffff;

struct TestRun {
  hipError_t error;
  std::string message;
  std::vector<uint32_t> output;
  Counts counts;
};

TestRun RunKernel(std::string_view body, const TestOptions& options = {});

// The output of a kernel that must not be stopped.
std::vector<uint32_t> OutputOf(std::string_view body,
                               const TestOptions& options = {});

// What `body` leaves in v2, for each work-item.
std::vector<uint32_t> V2After(std::string_view body, TestOptions options = {});

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_TEST_KERNEL_H_
