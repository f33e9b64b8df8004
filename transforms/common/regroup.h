// Drops and merges the loops of a linalg op, by putting views on its operands.

#ifndef TILEPROOF_TRANSFORMS_COMMON_REGROUP_H_
#define TILEPROOF_TRANSFORMS_COMMON_REGROUP_H_

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/PatternMatch.h"
#include "transforms/common/config.h"

namespace tileproof {

// Replaces `op` by a generic whose loop `i` runs over the loops `groups[i]` of
// `op` in row-major order. A loop in no group must have extent 1. An input that
// is read at `stride * loop + offset` is sliced, so that it is read at `loop`.
//
// The caller has checked HasViewableOperands and HasPlainInits, that merged
// loops index neighbouring, contiguous dimensions and no linalg.index, and that
// MergeLoops accepts the groups.
mlir::linalg::GenericOp Regroup(mlir::RewriterBase& rewriter,
                                mlir::linalg::LinalgOp op,
                                llvm::ArrayRef<Integers> groups);

// Whether `inner` follows `outer` in each operand that has either, and in the
// order of the sum, the loops in `dropped` apart.
bool CanMerge(mlir::linalg::LinalgOp op, int64_t outer, int64_t inner,
              const Integers& dropped);

// A generic that takes over the body of `op`.
mlir::linalg::GenericOp BuildGeneric(
    mlir::RewriterBase& rewriter, mlir::linalg::LinalgOp op,
    llvm::ArrayRef<mlir::Value> operands, llvm::ArrayRef<mlir::AffineMap> maps,
    llvm::ArrayRef<mlir::utils::IteratorType> iterators);

// A group for each loop of `op` but those in `dropped`.
llvm::SmallVector<Integers> GroupsWithout(mlir::linalg::LinalgOp op,
                                          llvm::ArrayRef<int64_t> dropped);

// `op` if it is a generic, else the generic that replaces it.
mlir::linalg::GenericOp Generalize(mlir::RewriterBase& rewriter,
                                   mlir::linalg::LinalgOp op);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_COMMON_REGROUP_H_
