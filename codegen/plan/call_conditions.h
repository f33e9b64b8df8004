// Finds what a linalg program needs of its arguments' sizes. The proofs assume
// these conditions, and tiling hides them, so they are read from the source.

#ifndef TILEPROOF_CODEGEN_PLAN_CALL_CONDITIONS_H_
#define TILEPROOF_CODEGEN_PLAN_CALL_CONDITIONS_H_

#include "absl/status/statusor.h"
#include "codegen/plan/conditions.h"
#include "codegen/plan/signature.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

struct Calls {
  Conditions conditions;
  Signature signature;  // Of a call that meets them.
};

// For a dynamic matmul: that the two inputs' K are equal, and so on.
absl::StatusOr<Calls> FindValidCalls(mlir::func::FuncOp source);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_CALL_CONDITIONS_H_
