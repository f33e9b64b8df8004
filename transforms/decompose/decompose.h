#ifndef TILEPROOF_TRANSFORMS_DECOMPOSE_DECOMPOSE_H_
#define TILEPROOF_TRANSFORMS_DECOMPOSE_DECOMPOSE_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

// Rewrites the ops that compute tensors in terms of structured linalg ops and
// of views: slices, reshapes, and pads with one given value. A view that must
// lie in memory with strides, as a result must, is copied if it cannot. Dead
// and repeated ops are removed, and so is a cf.assert in the body of a linalg
// op.
mlir::LogicalResult Decompose(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DECOMPOSE_DECOMPOSE_H_
