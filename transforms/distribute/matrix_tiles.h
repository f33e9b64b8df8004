// Ranks the tiles that a workgroup may take of a contraction.

#ifndef TILEPROOF_TRANSFORMS_DISTRIBUTE_MATRIX_TILES_H_
#define TILEPROOF_TRANSFORMS_DISTRIBUTE_MATRIX_TILES_H_

#include <cstdint>
#include <vector>

#include "ir/kernel/target.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/config.h"
#include "transforms/common/loops.h"

namespace tileproof {

// The two sizes of workgroup that the compiler chooses from. The larger one
// holds a tile of 256 by 256.
inline constexpr int64_t kUsualThreads = 256;
inline constexpr int64_t kManyThreads = 512;

struct Machine {
  const tpk::Target& target;
  int64_t threads;  // Of a workgroup.
  // The longest sides pay only if the extent is large indeed.
  int64_t longest_dynamic_side = 128;

  // About one for each compute unit; a few idle ones cost less than a smaller
  // tile does.
  int64_t EnoughWorkgroups() const { return target.compute_units * 3 / 4; }
};

struct MatrixTile {
  Integers sizes;  // For each loop; 0 if it is not distributed.
  int64_t m, n;    // The iterations of all its M loops, and of all its N loops.
  double workgroups;
};

// The loops of `role` that have more than one iteration, or else one that has
// not; innermost first.
Integers SideLoops(mlir::linalg::LinalgOp op, llvm::ArrayRef<LoopRole> roles,
                   LoopRole role, const Integers& extents);

// The likely fastest first. Large tiles reuse more of what they load, and small
// ones pad less and keep more compute units busy. A dynamic extent counts as
// 4096.
std::vector<MatrixTile> RankMatrixTiles(mlir::linalg::LinalgOp op,
                                        llvm::ArrayRef<LoopRole> roles,
                                        const Integers& distributed,
                                        const Machine& machine);

// The iterations along K that go with a tile of `m` by `n`.
int64_t ReductionDepth(mlir::linalg::LinalgOp op, int64_t m, int64_t n);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DISTRIBUTE_MATRIX_TILES_H_
