// Computes an elementwise op inside the body of the op that reads it.

#ifndef TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_PRODUCERS_H_
#define TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_PRODUCERS_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace tileproof {

// Whether `op` is on tensors, has no configuration to keep, and is neither a
// fill nor a matrix product.
bool MayRewrite(mlir::linalg::LinalgOp op);

// Whether it also gives each element of its one result from one iteration.
bool IsElementwise(mlir::linalg::LinalgOp op);

// Whether an elementwise op only transposes or broadcasts its input.
bool OnlyCopies(mlir::linalg::LinalgOp op);

// Whether `op` is small enough for each of its readers to compute it again.
bool IsCheap(mlir::linalg::LinalgOp op);

// Whether `op` is a reduction, or comes so soon after one that it may join its
// dispatch.
bool ComesFromReduction(mlir::linalg::LinalgOp op);

void FuseProducers(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_PRODUCERS_H_
