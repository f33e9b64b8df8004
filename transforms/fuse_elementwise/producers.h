// Computes an elementwise op inside the body of the op that reads it.

#ifndef TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_PRODUCERS_H_
#define TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_PRODUCERS_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace tileproof {

// Whether `op` is on tensors, has no configuration to keep, and is neither a
// fill nor a matrix product.
bool MayRewrite(mlir::linalg::LinalgOp op);

void FuseProducers(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_PRODUCERS_H_
