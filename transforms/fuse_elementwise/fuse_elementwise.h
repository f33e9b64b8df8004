#ifndef TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_FUSE_ELEMENTWISE_H_
#define TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_FUSE_ELEMENTWISE_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

// Merges elementwise ops into the ops that read them, and moves reshapes out
// from between those that can then share a dispatch. An op that the user has
// configured is left as it is.
mlir::LogicalResult FuseElementwise(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_FUSE_ELEMENTWISE_H_
