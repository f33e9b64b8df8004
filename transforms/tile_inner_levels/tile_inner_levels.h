// --tp-tile-inner-levels: within a workgroup, makes a nest of scf.for loops for
// each level of an op's lowering_config that distribution has not used.

#ifndef TILEPROOF_TRANSFORMS_TILE_INNER_LEVELS_TILE_INNER_LEVELS_H_
#define TILEPROOF_TRANSFORMS_TILE_INNER_LEVELS_TILE_INNER_LEVELS_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult TileInnerLevels(mlir::func::FuncOp function);

// Whether TileInnerLevels would change the order in which some op reduces, as
// it does when it moves one reduction loop past another. Tiling a single
// reduction loop keeps the order.
bool InnerLevelsReorderReductions(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_TILE_INNER_LEVELS_TILE_INNER_LEVELS_H_
