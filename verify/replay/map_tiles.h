// Runs a counterexample again at many elements, to picture it.

#ifndef TILEPROOF_VERIFY_REPLAY_MAP_TILES_H_
#define TILEPROOF_VERIFY_REPLAY_MAP_TILES_H_

#include <optional>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/tile_map.h"
#include "verify/verdict.h"

namespace tileproof {

// None unless the witness is a wrong element or a race. Takes up to a second.
std::optional<TileMap> MapTiles(mlir::func::FuncOp source,
                                mlir::func::FuncOp target,
                                const Allowances& allow,
                                const Refuted& refuted);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_REPLAY_MAP_TILES_H_
