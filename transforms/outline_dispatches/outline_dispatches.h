// --tp-outline-dispatches: an scf.forall over workgroups becomes a tp.dispatch,
// whose count region computes the loop's trip count along each axis.

#ifndef TILEPROOF_TRANSFORMS_OUTLINE_DISPATCHES_OUTLINE_DISPATCHES_H_
#define TILEPROOF_TRANSFORMS_OUTLINE_DISPATCHES_OUTLINE_DISPATCHES_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult OutlineDispatches(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_OUTLINE_DISPATCHES_OUTLINE_DISPATCHES_H_
