// --tp-fold-unit-kernel-loops: removes each window loop of extent 1 from a
// convolution. A read of input[2 * row + window_row] becomes one of view[row],
// on a slice of stride 2.

#ifndef TILEPROOF_TRANSFORMS_FOLD_UNIT_KERNEL_LOOPS_FOLD_UNIT_KERNEL_LOOPS_H_
#define TILEPROOF_TRANSFORMS_FOLD_UNIT_KERNEL_LOOPS_FOLD_UNIT_KERNEL_LOOPS_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult FoldUnitKernelLoops(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_FOLD_UNIT_KERNEL_LOOPS_FOLD_UNIT_KERNEL_LOOPS_H_
