// Moves the reshapes between two linalg ops to the other operands of the second.

#ifndef TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_RESHAPES_H_
#define TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_RESHAPES_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace tileproof {

mlir::Value BeforeReshapes(mlir::Value tensor);

// Merges or splits the loops of `op`, as far as its maps allow, until it reads
// the latest linalg op among its inputs directly. May replace `op`.
void MatchProducersShape(mlir::linalg::LinalgOp op);

// Bypasses each run of reshapes that ends in the shape that it began with.
void CancelReshapes(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_FUSE_ELEMENTWISE_RESHAPES_H_
