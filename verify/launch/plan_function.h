// A launch plan as IR, so that a dump of kernels says how they are launched. It
// is an empty function of the plan's name, whose `tpk.plan` is the plan's JSON
// in a package, key for key.

#ifndef TILEPROOF_VERIFY_LAUNCH_PLAN_FUNCTION_H_
#define TILEPROOF_VERIFY_LAUNCH_PLAN_FUNCTION_H_

#include "absl/status/statusor.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "runtime/package.h"

namespace tileproof {

bool IsPlan(mlir::Operation* op);

// The caller owns the function.
mlir::func::FuncOp WritePlan(const Package::Function& plan,
                             mlir::Location location);
absl::StatusOr<Package::Function> ReadPlan(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_LAUNCH_PLAN_FUNCTION_H_
