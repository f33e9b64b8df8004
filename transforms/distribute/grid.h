// Builds the scf.forall over workgroups.

#ifndef TILEPROOF_TRANSFORMS_DISTRIBUTE_GRID_H_
#define TILEPROOF_TRANSFORMS_DISTRIBUTE_GRID_H_

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "transforms/common/config.h"
#include "transforms/common/views.h"

namespace tileproof {

struct Grid {
  mlir::scf::ForallOp loop;
  Tile tile;  // The part of the domain that a workgroup runs.
};

// Tiles `domain` by `level`, and leaves the builder in the loop's body. The
// last tiled loop in the level's order goes to axis x, the one before to y, and
// all others to z. With none, the grid is one workgroup along x. A loop that
// fits in one tile has the constant 0 as its offset.
Grid BuildGrid(mlir::OpBuilder& builder, mlir::Location location,
               const Tile& domain, const TilingLevel& level,
               mlir::ValueRange outputs);

// Has each workgroup write `value` to `tile` of the grid's `output`.
void CommitTile(mlir::scf::ForallOp loop, mlir::Value value, mlir::Value output,
                const Tile& tile);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DISTRIBUTE_GRID_H_
