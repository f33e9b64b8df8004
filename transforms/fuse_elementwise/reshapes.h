// Moves the reshapes between two linalg ops to the other operands of either.

#ifndef TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_RESHAPES_H_
#define TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_RESHAPES_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace tileproof {

// Frontends write a kept or broadcast dimension of size 1 as the index 0. Has
// `op` use views without such dimensions. May replace it.
void DropConstantIndices(mlir::linalg::LinalgOp op);

// Has each elementwise op that follows no reduction give the shape in which it
// is read, where it may then fuse into its reader.
void MoveReshapesBeforeProducers(mlir::func::FuncOp function);

// Merges or splits the loops of `op`, as far as its maps allow, until it reads
// the latest linalg op among its inputs directly, or the latest that a
// reduction leads to. May replace `op`.
void MatchProducersShape(mlir::linalg::LinalgOp op);

// Bypasses each run of reshapes that ends in the shape that it began with.
void CancelReshapes(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_RESHAPES_H_
