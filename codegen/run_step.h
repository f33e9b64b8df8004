// Runs one rewrite, and proves what it did.

#ifndef TILEPROOF_CODEGEN_RUN_STEP_H_
#define TILEPROOF_CODEGEN_RUN_STEP_H_

#include "absl/status/statusor.h"
#include "codegen/step.h"
#include "mlir/IR/Operation.h"
#include "transforms/rewrites.h"
#include "verify/check.h"

namespace tileproof {

// Rewrites `scope`, a module or a function in one, and checks the module
// against a copy from before, with the rewrite's own obligations. If the step
// fails, `scope` holds the wrong or unproved result.
absl::StatusOr<Step> RunStep(const Rewrite& rewrite, mlir::Operation* scope,
                             CheckOptions options,
                             const tpk::Target& target = tpk::DefaultTarget());

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_RUN_STEP_H_
