#include "codegen/lowering/test_kernel.h"

#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "codegen/machine_code.h"
#include "ir/input/load.h"
#include "ir/kernel/axis_info.h"
#include "runtime/open_device.h"
#include "support/status_macros.h"

namespace tileproof::lowering {
namespace {

absl::StatusOr<Device::Memory> Upload(const Device& device,
                                      const Elements& elements, size_t width) {
  std::string bytes(elements.size() * width, 0);
  for (auto [i, element] : llvm::enumerate(elements)) {
    std::memcpy(&bytes[i * width], &element, width);
  }
  TP_ASSIGN_OR_RETURN(Device::Memory memory, device.Allocate(bytes.size()));
  TP_RETURN_IF_ERROR(device.Copy(memory.get(), bytes.data(), bytes.size(),
                                 CopyKind::kToDevice));
  return memory;
}

absl::Status Download(const Device& device, const Device::Memory& memory,
                      size_t width, Elements& elements) {
  std::string bytes(elements.size() * width, 0);
  TP_RETURN_IF_ERROR(
      device.Copy(bytes.data(), memory.get(), bytes.size(), CopyKind::kToHost));
  for (auto [i, element] : llvm::enumerate(elements)) {
    element = 0;
    std::memcpy(&element, &bytes[i * width], width);
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<std::string_view> TargetNames() {
  std::vector<std::string_view> names;
  for (const tpk::Target& target : tpk::Targets()) names.push_back(target.name);
  return names;
}

absl::StatusOr<std::vector<Elements>> OnEachTarget::Run(
    std::string_view text, std::vector<Elements> buffers, int64_t workgroups) {
  static mlir::MLIRContext* const context = MakeContext().release();
  const std::string lanes = absl::StrCat(target().subgroup_size);
  TP_ASSIGN_OR_RETURN(
      const auto module,
      ParseModule(absl::StrReplaceAll(text, {{"$LANES", lanes}}), *context));
  auto kernel = *module.get().getOps<mlir::func::FuncOp>().begin();
  tpk::DeclareFacts(kernel);
  TP_ASSIGN_OR_RETURN(const auto code, EmitCodeObjects(kernel, target()));
  TP_ASSIGN_OR_RETURN(const OpenedDevice opened,
                      OpenDevice(DeviceKind::kSim, target().name));
  const Device& device = opened.device;
  const auto size = kernel->getAttrOfType<mlir::DenseI64ArrayAttr>(
      tpk::TpkDialect::kWorkgroupSize);
  KernelLaunch launch = {.symbol = kernel.getName().str(),
                         .workgroup_counts = {workgroups, 1, 1},
                         .workgroup_size = {static_cast<int>(size[0]), 1, 1},
                         .dynamic_shared_bytes = 4096,
                         .arguments = {}};
  const auto widths =
      llvm::map_to_vector(kernel.getArgumentTypes(), tpk::ElementBytes);
  std::vector<Device::Memory> memories;
  for (auto [buffer, width] : llvm::zip_equal(buffers, widths)) {
    TP_ASSIGN_OR_RETURN(Device::Memory memory, Upload(device, buffer, width));
    const auto pointer = std::bit_cast<std::array<char, 8>>(memory.get());
    launch.arguments.append(pointer.begin(), pointer.end());
    memories.push_back(std::move(memory));
  }
  TP_ASSIGN_OR_RETURN(const Device::Module loaded, device.Load(code[0]));
  TP_RETURN_IF_ERROR(device.Launch(loaded, launch));
  for (auto [memory, width, buffer] : llvm::zip(memories, widths, buffers)) {
    TP_RETURN_IF_ERROR(Download(device, memory, width, buffer));
  }
  return buffers;
}

absl::StatusOr<Elements> OnEachTarget::Map(const Formula& formula,
                                           std::vector<Elements> operands) {
  std::string aliases, loads;
  std::vector<std::string> arguments;
  for (auto [i, type] : llvm::enumerate(formula.types)) {
    const char name = i == operands.size() ? 'r' : "xyz"[i];
    absl::SubstituteAndAppend(&aliases, "!$0 = tensor<256x$1, #l>\n", name,
                              type);
    arguments.push_back(absl::Substitute(
        "%$0s: memref<?x$1> {tpk.multiple_of = 16}", name, type));
    if (name == 'r') break;
    absl::SubstituteAndAppend(
        &loads, "%$0 = tpk.buffer_load %$0s[%base + %at] : memref<?x$1>, !$0\n",
        name, type);
  }
  // Two elements to a thread bring out the packed instructions.
  const std::string text = absl::Substitute(
      R"(
#l = #tpk.layout<register(d0, 2), lane(d0, $$LANES), subgroup(d0, $0)>
!b = tensor<256xi1, #l>
$1
func.func @map($2) attributes {tpk.workgroup_size = array<i64: 128, 1, 1>} {
  %id = tpk.workgroup_id 0
  %size = arith.constant 256 : i32
  %base = arith.muli %id, %size : i32
  %at = tpk.range : tensor<256xi32, #l>
  $3
  $4
  tpk.buffer_store %r, %rs[%base + %at] : memref<?x$5>, !r
  return
})",
      128 / target().subgroup_size, aliases, absl::StrJoin(arguments, ", "),
      loads, formula.body, formula.types.back());
  const size_t count = operands[0].size();
  operands.emplace_back(count);
  TP_ASSIGN_OR_RETURN(auto buffers,
                      Run(text, std::move(operands), count / 256));
  return std::move(buffers.back());
}

}  // namespace tileproof::lowering
