// --tp-collapse-to-matmul: merges those loops of a generic contraction that are
// neighbours in every operand, and names the result linalg.matmul if it is one.
// (n, h, w, c) times (c, f) becomes (nhw, c) times (c, f). It never transposes
// or copies, so (n, c, h, w) times (f, c) only merges h with w.

#ifndef TILEPROOF_TRANSFORMS_COLLAPSE_TO_MATMUL_COLLAPSE_TO_MATMUL_H_
#define TILEPROOF_TRANSFORMS_COLLAPSE_TO_MATMUL_COLLAPSE_TO_MATMUL_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult CollapseToMatmul(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_COLLAPSE_TO_MATMUL_COLLAPSE_TO_MATMUL_H_
