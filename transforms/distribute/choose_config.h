// Chooses what a lowering_config leaves out.

#ifndef TILEPROOF_TRANSFORMS_DISTRIBUTE_CHOOSE_CONFIG_H_
#define TILEPROOF_TRANSFORMS_DISTRIBUTE_CHOOSE_CONFIG_H_

#include <cstdint>
#include <vector>

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/config.h"
#include "transforms/distribute/matrix_tiles.h"

namespace tileproof {

// The tiles to choose from, best first. None unless `op` is a matrix product.
std::vector<MatrixTile> WorkgroupTiles(mlir::linalg::LinalgOp op,
                                       const Machine& machine);

// The size of the workgroups of a function that has `ops`.
int64_t ChooseThreads(llvm::ArrayRef<mlir::linalg::LinalgOp> ops,
                      const tpk::Target& target);

// Keeps all that `given` says, and adds the workgroup tile, the partitionable
// loops and, for a contraction, a last level whose tile one workgroup can hold:
// a plain matrix product of bounded size. What it adds reorders no reduction.
// Fails if `given` distributes a reduction or tiles what cannot be tiled.
mlir::FailureOr<Config> CompleteConfig(mlir::linalg::LinalgOp op, Config given,
                                       const Machine& machine);

// Level 0 of a complete configuration, for its partitionable loops only.
TilingLevel DistributedLevel(const Config& config);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DISTRIBUTE_CHOOSE_CONFIG_H_
