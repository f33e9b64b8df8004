#include "codegen/kernel/variants.h"

#include <array>
#include <limits>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "codegen/kernel/build_kernel.h"
#include "codegen/op_error.h"
#include "codegen/plan/call_conditions.h"
#include "codegen/plan/host_plan.h"
#include "ir/kernel/tpk_dialect.h"
#include "ir/tp_attributes.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

absl::StatusOr<std::array<int, 3>> WorkgroupSize(mlir::func::FuncOp function,
                                                 const tpk::Target& target) {
  const tp::TranslationInfoAttr info = tp::GetTranslationInfo(function);
  if (!info || !info.getWorkgroupSize()) {
    return OpError(function, "needs a translation_info with a workgroup_size");
  }
  if (info.getSubgroupSize().value_or(target.subgroup_size) !=
      target.subgroup_size) {
    return OpError(
        function,
        absl::StrCat("asks for subgroups of ", *info.getSubgroupSize(),
                     ", but those of ", target.name, " have ",
                     target.subgroup_size, " threads"));
  }
  std::array<int, 3> size = {1, 1, 1};
  for (auto [to, from] :
       llvm::zip(size, info.getWorkgroupSize().asArrayRef())) {
    to = static_cast<int>(std::min(from, target.max_workgroup_size + 1));
  }
  const int threads = size[0] * size[1] * size[2];
  if (threads % target.subgroup_size == 0 &&
      threads <= target.max_workgroup_size) {
    return size;
  }
  return OpError(function,
                 absl::StrCat("needs a workgroup_size that is a multiple of ",
                              target.subgroup_size, " threads, up to ",
                              target.max_workgroup_size));
}

// A symbol that every assembler takes, and that no other kernel has.
std::string UniqueName(std::string name, mlir::ModuleOp kernels) {
  std::ranges::replace_if(name, std::not_fn(absl::ascii_isalnum), '_');
  while (kernels.lookupSymbol(name + "_general")) name += "_";
  return name;
}

// That the argument lies as `whole` says. A stride that is never applied may be
// anything.
void RequireStrides(const View& whole, const Package::Argument& argument,
                    Conditions& conditions) {
  if (!argument.layout) return;
  for (auto [i, dim] : llvm::enumerate(whole.dims)) {
    if (argument.layout->strides[i] != Package::kDynamic) continue;
    const Formula stride =
        Formula::Apply(LaunchExpr::kStride, {whole.buffer, i});
    conditions.Require(Either(AtMost(dim.size, 1), Equal(stride, dim.stride)),
                       "contiguous rows");
  }
}

void RequireReach(const View& whole, mlir::Type element,
                  const tpk::Target& target, Conditions& conditions) {
  Formula elements = 1;
  for (const View::Dim& dim : whole.dims) {
    elements = elements + (dim.size - 1) * dim.stride;
  }
  conditions.Require(AtMost(elements, target.max_buffer_bytes / tpk::ElementBytes(element)),
                     "buffers under 2 GiB, the reach of 32-bit offsets");
}

// What a launch needs beyond the conditions of the kernel's own code.
void RequireLaunch(const HostPlan& plan, TileProgram program,
                   std::array<int, 3> workgroup_size, const tpk::Target& target,
                   Conditions& conditions) {
  for (const TileProgram::Operand* operand : program.operands()) {
    if (operand->view.contents != View::kBuffer) continue;
    const size_t buffer = operand->view.buffer;
    if (buffer < plan.function.arguments.size()) {
      RequireStrides(plan.buffers[buffer], plan.function.arguments[buffer],
                     conditions);
    }
    RequireReach(plan.buffers[buffer], operand->element, target, conditions);
  }
  for (auto [count, threads, most] : llvm::zip_equal(
           program.workgroup_counts, workgroup_size, target.max_workgroups)) {
    conditions.Require(
        AtMost(count,
               std::min<int64_t>(target.max_grid_threads / threads, most)),
        "a grid within the target's limit");
  }
}

// Adds a variant to `dispatch`, unless it is an aligned one that gains nothing.
absl::Status AddVariant(const HostPlan& plan, size_t command, bool aligned,
                        const tpk::Target& target, Package::Dispatch& dispatch,
                        mlir::ModuleOp kernels) {
  const auto& program = std::get<TileProgram>(plan.commands[command]);
  Package::Variant variant;
  variant.symbol = dispatch.name + (aligned ? "_aligned" : "_general");
  TP_ASSIGN_OR_RETURN(
      variant.workgroup_size,
      WorkgroupSize(program.op->getParentOfType<mlir::func::FuncOp>(), target));
  TP_ASSIGN_OR_RETURN(
      Kernel kernel,
      BuildKernel(program, target,
                  {variant.symbol, variant.workgroup_size, aligned}));
  if (aligned && !kernel.has_wide_access) return absl::OkStatus();
  RequireLaunch(plan, program, variant.workgroup_size, target,
                kernel.conditions);
  if (const Condition* impossible = kernel.conditions.Impossible()) {
    return OpError(program.op, absl::StrCat("is too large: a kernel needs ",
                                            impossible->reason));
  }
  variant.code_object = llvm::range_size(*kernels.getBody());
  variant.dynamic_shared_bytes = kernel.shared_bytes;
  variant.conditions = kernel.conditions.ToPackage();
  variant.arguments = std::move(kernel.arguments);
  for (auto [to, from] :
       llvm::zip_equal(variant.workgroup_counts, program.workgroup_counts)) {
    to = from.ToLaunchExpr();
  }
  dispatch.variants.push_back(std::move(variant));
  kernels.push_back(kernel.function.release());
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Package::Function> BuildVariants(mlir::func::FuncOp source,
                                                mlir::func::FuncOp dispatched,
                                                const tpk::Target& target,
                                                mlir::ModuleOp kernels) {
  TP_ASSIGN_OR_RETURN(const Calls calls, FindValidCalls(source));
  TP_ASSIGN_OR_RETURN(const HostPlan general,
                      PlanHost(dispatched, calls.signature, Strides::kAny));
  TP_ASSIGN_OR_RETURN(const HostPlan usual,
                      PlanHost(dispatched, calls.signature, Strides::kUsual));
  Package::Function function = general.function;
  function.conditions = calls.conditions.ToPackage();
  for (auto [i, command] : llvm::enumerate(general.commands)) {
    if (const auto* copy = std::get_if<Package::Copy>(&command)) {
      function.commands.emplace_back(*copy);
      continue;
    }
    Package::Dispatch dispatch = {
        UniqueName(absl::StrCat(function.name, "_", i), kernels), {}};
    TP_RETURN_IF_ERROR(AddVariant(usual, i, true, target, dispatch, kernels));
    TP_RETURN_IF_ERROR(
        AddVariant(general, i, false, target, dispatch, kernels));
    function.commands.emplace_back(std::move(dispatch));
  }
  return function;
}

}  // namespace tileproof
