// Facts about a linalg op's loops.

#ifndef TILEPROOF_TRANSFORMS_COMMON_LOOPS_H_
#define TILEPROOF_TRANSFORMS_COMMON_LOOPS_H_

#include <cstdint>
#include <optional>

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/config.h"

namespace tileproof {

// Each loop's extent if any operand's type gives it, else dynamic.
Integers StaticExtents(mlir::linalg::LinalgOp op);

// The extent of `loop`, computed at the builder's position.
mlir::OpFoldResult BuildExtent(mlir::OpBuilder& builder,
                               mlir::linalg::LinalgOp op, int64_t loop);

bool IsReduction(mlir::linalg::LinalgOp op, int64_t loop);

// The loop that indexes each dimension, for a projected permutation.
Integers LoopsOf(mlir::AffineMap map);

// The loops that index the first result alone, from its last dimension back.
Integers ResultLoopsInnerFirst(mlir::linalg::LinalgOp op);

// What a loop is to C[batch, m, n] += A[batch, m, k] * B[batch, k, n].
enum class LoopRole { kBatch, kM, kN, kK };

// Absent unless `op` reduces two inputs into one result.
std::optional<llvm::SmallVector<LoopRole>> ContractionRoles(
    mlir::linalg::LinalgOp op);

// Whether `op` runs at all, and is on plain tensors or on strided memrefs.
bool HasViewableOperands(mlir::linalg::LinalgOp op);

// Whether each init's map is a projected permutation.
bool HasPlainInits(mlir::linalg::LinalgOp op);

// Whether the body of `op` uses the elements of `operand`.
bool BodyReads(mlir::linalg::LinalgOp op, mlir::OpOperand& operand);

// The linalg ops under `root`, in program order.
llvm::SmallVector<mlir::linalg::LinalgOp> LinalgOpsIn(mlir::Operation* root);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_COMMON_LOOPS_H_
