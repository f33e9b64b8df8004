// Names a generic that is a matmul.

#ifndef TILEPROOF_TRANSFORMS_COMMON_RAISE_TO_MATMUL_H_
#define TILEPROOF_TRANSFORMS_COMMON_RAISE_TO_MATMUL_H_

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/PatternMatch.h"

namespace tileproof {

// Replaces `op` by a linalg.matmul if it is one, with its loops in any order
// and its inputs swapped, transposed or broadcast. Otherwise leaves it.
void RaiseToMatmul(mlir::RewriterBase& rewriter, mlir::linalg::GenericOp op);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_COMMON_RAISE_TO_MATMUL_H_
