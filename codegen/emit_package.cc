#include "codegen/emit_package.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "codegen/kernel/variants.h"
#include "codegen/lowering/lower.h"
#include "codegen/machine_code.h"
#include "codegen/op_error.h"
#include "codegen/run_step.h"
#include "ir/input/first_error.h"
#include "ir/kernel/target.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "support/status_macros.h"
#include "transforms/rewrites.h"
#include "verify/kernel/check_issues.h"
#include "verify/launch/plan_function.h"

namespace tileproof {
namespace {

using ::mlir::func::FuncOp;

class Emitter {
 public:
  Emitter(mlir::Location location, const tpk::Target& target,
          const EmitOptions& options)
      : target_(target),
        options_(options),
        kernels_(mlir::ModuleOp::create(location)) {
    package_.target = target.name;
  }

  absl::StatusOr<Emitted> Run(mlir::ModuleOp source,
                              mlir::ModuleOp dispatched) && {
    TP_RETURN_IF_ERROR(BuildKernels(source, dispatched));
    if (result_.steps.back().Failed()) return std::move(result_);
    for (const Rewrite& rewrite : KernelRewrites()) {
      CheckOptions check;
      check.timeout = options_.timeout;
      TP_ASSIGN_OR_RETURN(const Step step, RunStep(rewrite, *kernels_, check));
      result_.steps.push_back({step, Dump()});
      if (step.Failed()) return std::move(result_);
    }
    if (!ProveIssues()) return std::move(result_);
    TP_RETURN_IF_ERROR(EmitCode());
    result_.package = std::move(package_);
    return std::move(result_);
  }

 private:
  absl::Status BuildKernels(mlir::ModuleOp source, mlir::ModuleOp dispatched) {
    const absl::Time start = absl::Now();
    const mlir::OwningOpRef<mlir::ModuleOp> plain = source.clone();
    const FirstError error(*source.getContext(), SiteOf(source).file);
    if (failed(Apply(Decomposition(), *plain))) return error.status();
    for (FuncOp function : plain.get().getOps<FuncOp>()) {
      if (!function.isPublic()) continue;
      TP_ASSIGN_OR_RETURN(
          package_.functions.emplace_back(),
          BuildVariants(function,
                        dispatched.lookupSymbol<FuncOp>(function.getName()),
                        target_, *kernels_));
    }
    if (package_.functions.empty()) {
      return OpError(source, "has no public function to compile");
    }
    if (failed(mlir::verify(*kernels_))) return error.status();
    CheckOptions check;
    check.allow = Allowances::All();
    check.timeout = options_.timeout;
    Step step;
    step.name = "build-kernels";
    step.verdict = Overall(CheckPlans(dispatched, package_, *kernels_, check));
    if (const auto* proved = std::get_if<Proved>(&*step.verdict)) {
      step.allowances = proved->used;
    }
    step.time = absl::Now() - start;
    result_.steps.push_back({step, Dump()});
    return absl::OkStatus();
  }

  bool ProveIssues() {
    if (kernels_->getBody()->empty()) return true;
    const absl::Time start = absl::Now();
    const Step step = {.name = "choose-instructions",
                       .verdict = CheckIssues(*kernels_, target_),
                       .allowances = {},
                       .time = absl::Now() - start};
    result_.steps.push_back({step, ""});
    return !step.Failed();
  }

  absl::Status EmitCode() {
    const auto kernels = llvm::to_vector(kernels_->getOps<FuncOp>());
    if (kernels.empty()) return absl::OkStatus();
    const absl::Time start = absl::Now();
    TP_ASSIGN_OR_RETURN(package_.code_objects,
                        EmitCodeObjects(kernels, target_, options_.threads));
    EmitStep& step = result_.steps.emplace_back();
    step.name = "emit-code-object";
    step.time = absl::Now() - start;
    step.approximations = lowering::ApproximationsIn(*kernels_, target_);
    if (!options_.dump) return absl::OkStatus();
    for (FuncOp kernel : kernels) {
      Listing& listing = result_.listings.emplace_back();
      listing.file_name =
          absl::StrCat(kernel.getName().str(), AssemblyExtension(target_));
      TP_ASSIGN_OR_RETURN(listing.text, EmitAssembly(kernel, target_));
    }
    return absl::OkStatus();
  }

  std::string Dump() {
    if (!options_.dump) return "";
    mlir::OwningOpRef<mlir::ModuleOp> whole = kernels_->clone();
    for (const Package::Function& plan : package_.functions) {
      whole->push_back(WritePlan(plan, whole->getLoc()));
    }
    std::string text;
    llvm::raw_string_ostream stream(text);
    whole->print(stream);
    return text;
  }

  const tpk::Target& target_;
  const EmitOptions& options_;
  mlir::OwningOpRef<mlir::ModuleOp> kernels_;
  Package package_;
  Emitted result_;
};

}  // namespace

absl::StatusOr<Emitted> EmitPackage(mlir::ModuleOp source,
                                    mlir::ModuleOp dispatched,
                                    const EmitOptions& options) {
  TP_ASSIGN_OR_RETURN(const tpk::Target* target,
                      tpk::FindTarget(options.target));
  return Emitter(source.getLoc(), *target, options).Run(source, dispatched);
}

}  // namespace tileproof
