// Cleans up after a rewrite.

#ifndef TILEPROOF_TRANSFORMS_COMMON_TIDY_H_
#define TILEPROOF_TRANSFORMS_COMMON_TIDY_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

void EraseDeadOps(mlir::func::FuncOp function);

// Erases dead ops and merges equal ones. Folds nothing, so that no loop or
// slice that a rewrite made on purpose goes away.
void Tidy(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_COMMON_TIDY_H_
