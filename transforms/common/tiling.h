// Computes one tile of a linalg op.
//
// Upstream's tiling is not used: it gives rank 0 no loop, and it slices an
// operand wrongly when its map has a mod or a negative coefficient.

#ifndef TILEPROOF_TRANSFORMS_COMMON_TILING_H_
#define TILEPROOF_TRANSFORMS_COMMON_TILING_H_

#include <cstdint>

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/views.h"

namespace tileproof {

// Whether each operand index that `loop` enters is a sum that grows with it,
// and for an init is the loop alone.
bool IsTileable(mlir::linalg::LinalgOp op, int64_t loop);

// Emits an error if `level` tiles any other loop.
mlir::LogicalResult CheckTileable(mlir::linalg::LinalgOp op,
                                  const TilingLevel& level);

// The iterations from `offset`, a multiple of `size`, to the tile's or the
// loop's end. Its size is a constant if every tile is as large.
mlir::Range TileOfLoop(mlir::OpBuilder& builder, mlir::Location location,
                       mlir::OpFoldResult extent, mlir::OpFoldResult offset,
                       int64_t size);

// Every iteration of `op`.
Tile WholeDomain(mlir::OpBuilder& builder, mlir::linalg::LinalgOp op);

// The part of `operand` that the iterations `loops` of its op touch.
Tile OperandTile(mlir::OpBuilder& builder, mlir::OpOperand& operand,
                 const Tile& loops);

// A copy of `op` that runs the iterations `loops`, on its operands' tiles.
mlir::linalg::LinalgOp CloneOnTiles(mlir::OpBuilder& builder,
                                    mlir::linalg::LinalgOp op,
                                    mlir::ValueRange operands,
                                    const Tile& loops);

// Whether `op` is an scf.forall whose variables are mapped to workgroups.
bool IsWorkgroupLoop(mlir::Operation* op);

// Whether `op` lies in such a loop or in a tp.dispatch.
bool RunsInWorkgroup(mlir::Operation* op);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_COMMON_TILING_H_
