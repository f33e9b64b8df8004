#include "codegen/run_step.h"

#include <variant>
#include <vector>

#include "absl/time/clock.h"
#include "ir/input/first_error.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OperationSupport.h"
#include "support/status_macros.h"
#include "verify/site.h"

namespace tileproof {

absl::StatusOr<Step> RunStep(const Rewrite& rewrite, mlir::Operation* scope,
                             CheckOptions options, const tpk::Target& target) {
  const absl::Time start = absl::Now();
  auto module = llvm::isa<mlir::ModuleOp>(scope)
                    ? llvm::cast<mlir::ModuleOp>(scope)
                    : scope->getParentOfType<mlir::ModuleOp>();
  const mlir::OwningOpRef<mlir::ModuleOp> before = module.clone();
  {
    const FirstError error(*scope->getContext(), SiteOf(scope).file);
    if (mlir::failed(Apply(rewrite, scope, target))) return error.status();
  }
  Step step;
  step.name = rewrite.name;
  step.changed = !mlir::OperationEquivalence::isEquivalentTo(
      *before, module, mlir::OperationEquivalence::IgnoreLocations);
  if (step.changed) {
    options.rewrite = rewrite.name;
    TP_ASSIGN_OR_RETURN(const std::vector<FunctionVerdict> verdicts,
                        Check(*before, module, options));
    step.verdict = Overall(verdicts);
    if (const auto* proved = std::get_if<Proved>(&*step.verdict)) {
      step.allowances = proved->used;
    }
  }
  step.time = absl::Now() - start;
  return step;
}

}  // namespace tileproof
