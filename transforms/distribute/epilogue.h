// Finds the ops that can follow a root op in its dispatch.

#ifndef TILEPROOF_TRANSFORMS_DISTRIBUTE_EPILOGUE_H_
#define TILEPROOF_TRANSFORMS_DISTRIBUTE_EPILOGUE_H_

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/config.h"

namespace tileproof {

// An op each of whose loops `i` runs with the root's loop `root_loops[i]`.
struct FusedOp {
  mlir::linalg::LinalgOp op;
  Integers root_loops;

  // The root's loop for each dimension of one of the op's operands.
  Integers RootLoopsOf(mlir::OpOperand& operand) const;
};

// In program order. Each reads a result of the root or of an op before it, at
// the elements that the workgroup has itself computed, and only the results of
// the last are read by anything else.
//
// After a matrix product they are elementwise. After another reduction they may
// also run along the same rows again, as the rest of a softmax does.
llvm::SmallVector<FusedOp> FindEpilogue(mlir::linalg::LinalgOp root);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DISTRIBUTE_EPILOGUE_H_
