// Proves that two kernels take the same steps: the same loops, branches,
// barriers, reductions, matrix products and accesses in the same order, on
// operands that are equal element by element. The target may split an access
// into slices.

#ifndef TILEPROOF_VERIFY_KERNEL_LOCK_STEP_H_
#define TILEPROOF_VERIFY_KERNEL_LOCK_STEP_H_

#include <optional>

#include "absl/time/time.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/kernel/gap.h"

namespace tileproof::tpk {

// Nothing if proved. The slices of an access must then cover it once, keep each
// element in its thread, and take offsets, mask, `other` and value from the
// same place. Both kernels have the same type, and only ops that kernels may
// hold.
std::optional<Gap> ProveLockStep(mlir::func::FuncOp source,
                                 mlir::func::FuncOp target,
                                 absl::Time deadline);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_VERIFY_KERNEL_LOCK_STEP_H_
