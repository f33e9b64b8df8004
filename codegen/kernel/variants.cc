#include "codegen/kernel/variants.h"

#include <array>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "codegen/kernel/build_kernel.h"
#include "codegen/op_error.h"
#include "codegen/plan/call_conditions.h"
#include "codegen/plan/host_plan.h"
#include "ir/kernel/tpk_ops.h"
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
  if (size[2] > target.max_workgroup_depth &&
      size[2] <= target.max_workgroup_size) {
    return OpError(function, absl::StrCat("needs a workgroup_size of at most ",
                                          target.max_workgroup_depth,
                                          " along z, for ", target.name));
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
  if (absl::ascii_isdigit(name[0])) name.insert(0, "_");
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
  conditions.Require(
      AtMost(elements, target.max_buffer_bytes / tpk::ElementBytes(element)),
      "buffers under 2 GiB, the reach of 32-bit offsets");
}

// What a launch needs beyond the conditions of the kernel's own code.
void RequireBuffers(const HostPlan& plan, TileProgram program,
                    const tpk::Target& target, bool wide_indices,
                    Conditions& conditions) {
  for (const TileProgram::Operand* operand : program.operands()) {
    if (operand->view.contents != View::kBuffer) continue;
    const size_t buffer = operand->view.buffer;
    if (buffer < plan.function.arguments.size()) {
      RequireStrides(plan.buffers[buffer], plan.function.arguments[buffer],
                     conditions);
    }
    if (wide_indices) continue;
    RequireReach(plan.buffers[buffer], operand->element, target, conditions);
  }
}

// Whether some sizes or strides rule the kernel out, however buffers are
// placed.
bool NeedsAlignedSizes(mlir::func::FuncOp kernel) {
  return llvm::any_of(kernel.getArguments(), [](mlir::BlockArgument argument) {
    return argument.getType().isInteger() && tpk::AssumedMultiple(argument) > 1;
  });
}

// The variants of one command, from the fastest to the one that takes any call.
class DispatchVariants {
 public:
  DispatchVariants(std::string name, size_t command, const tpk::Target& target,
                   mlir::ModuleOp kernels)
      : dispatch_{std::move(name), {}},
        command_(command),
        target_(target),
        kernels_(kernels) {}

  absl::StatusOr<Package::Dispatch> Build(mlir::func::FuncOp function,
                                          const HostPlan& usual,
                                          const HostPlan& general) && {
    options_.name = dispatch_.name;
    TP_ASSIGN_OR_RETURN(options_.workgroup_size,
                        WorkgroupSize(function, target_));
    options_.aligned = true;
    TP_ASSIGN_OR_RETURN(Kernel fastest, Make(usual));
    if (fastest.conditions.IsKnownImpossible()) {
      options_.wide_indices = true;
      TP_ASSIGN_OR_RETURN(fastest, Make(usual));
    }
    const bool needs_unaligned = NeedsAlignedSizes(*fastest.function);
    Add(fastest, fastest.has_wide_access ? "_aligned" : "_unaligned");
    options_.aligned = false;
    if (needs_unaligned) {
      TP_ASSIGN_OR_RETURN(Kernel unaligned, Make(usual));
      Add(unaligned, "_unaligned");
    }
    options_.wide_indices = options_.is_fallback = true;
    TP_ASSIGN_OR_RETURN(Kernel fallback, Make(general));
    Add(fallback, "_general");
    return std::move(dispatch_);
  }

 private:
  absl::StatusOr<Kernel> Make(const HostPlan& plan) const {
    const auto& program = std::get<TileProgram>(plan.commands[command_]);
    TP_ASSIGN_OR_RETURN(Kernel kernel, BuildKernel(program, target_, options_));
    RequireBuffers(plan, program, target_, options_.wide_indices,
                   kernel.conditions);
    return kernel;
  }

  void Add(Kernel& kernel, const char* suffix) {
    Package::Variant& variant = dispatch_.variants.emplace_back();
    variant.symbol = dispatch_.name + suffix;
    variant.code_object = llvm::range_size(*kernels_.getBody());
    variant.workgroup_size = options_.workgroup_size;
    variant.dynamic_shared_bytes = kernel.shared_bytes;
    variant.conditions = kernel.conditions.ToPackage();
    variant.arguments = std::move(kernel.arguments);
    for (auto [to, from] :
         llvm::zip_equal(variant.workgroup_counts, kernel.workgroup_counts)) {
      to = from.ToLaunchExpr();
    }
    kernel.function->setSymName(variant.symbol);
    kernels_.push_back(kernel.function.release());
  }

  Package::Dispatch dispatch_;
  size_t command_;
  const tpk::Target& target_;
  mlir::ModuleOp kernels_;
  KernelOptions options_;
};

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
    const std::string name =
        UniqueName(absl::StrCat(function.name, "_", i), kernels);
    TP_ASSIGN_OR_RETURN(Package::Dispatch dispatch,
                        DispatchVariants(name, i, target, kernels)
                            .Build(dispatched, usual, general));
    function.commands.emplace_back(std::move(dispatch));
  }
  return function;
}

}  // namespace tileproof
