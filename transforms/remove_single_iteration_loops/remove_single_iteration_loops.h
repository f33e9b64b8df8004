// --tp-remove-single-iteration-loops: replaces an scf.for that runs exactly
// once, at every size, by its body. It leaves every scf.forall.

#ifndef TILEPROOF_TRANSFORMS_REMOVE_SINGLE_ITERATION_LOOPS_REMOVE_SINGLE_ITERATION_LOOPS_H_
#define TILEPROOF_TRANSFORMS_REMOVE_SINGLE_ITERATION_LOOPS_REMOVE_SINGLE_ITERATION_LOOPS_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult RemoveSingleIterationLoops(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_REMOVE_SINGLE_ITERATION_LOOPS_REMOVE_SINGLE_ITERATION_LOOPS_H_
