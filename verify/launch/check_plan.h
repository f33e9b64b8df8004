// The checker of build-kernels.

#ifndef TILEPROOF_VERIFY_LAUNCH_CHECK_PLAN_H_
#define TILEPROOF_VERIFY_LAUNCH_CHECK_PLAN_H_

#include "absl/time/time.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"
#include "verify/allowances.h"
#include "verify/verdict.h"

namespace tileproof {

// Proved means that on every call which `plan` accepts, and on which `source`
// is defined, the plan's copies and kernels give the source's results. No
// access is then out of bounds or races, whichever variant is launched.
Verdict CheckPlan(mlir::func::FuncOp source, const Package::Function& plan,
                  mlir::ModuleOp kernels, const Allowances& allowed,
                  absl::Time deadline);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_LAUNCH_CHECK_PLAN_H_
