#include "transforms/distribute/choose_config.h"

#include <algorithm>
#include <optional>

#include "ir/reductions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"
#include "transforms/common/loops.h"
#include "transforms/common/tiling.h"
#include "transforms/distribute/row_config.h"

namespace tileproof {
namespace {

using ::mlir::ShapedType;
using ::mlir::linalg::LinalgOp;

constexpr int64_t kMinMatrixTile = 16;  // One matrix instruction.
constexpr int64_t kMidMatrixTile = 64;
constexpr int64_t kMaxMatrixTile = 128;
// The largest tiles that a user's configuration runs as they are.
constexpr int64_t kMaxUserMatrixTile = 256;
constexpr int64_t kMaxUserReductionTile = 128;
// About one for each compute unit of a large GPU.
constexpr int64_t kEnoughWorkgroups = 256;

// The loops that form the matrices of a contraction. Any may be missing.
struct MatrixLoops {
  std::optional<int64_t> m, n, k;
};

// The loops that index the first result alone, from its last dimension back.
Integers ResultLoopsInnerFirst(LinalgOp op) {
  Integers loops;
  for (mlir::AffineExpr index : llvm::reverse(
           op.getMatchingIndexingMap(op.getDpsInitOperand(0)).getResults())) {
    if (auto loop = llvm::dyn_cast<mlir::AffineDimExpr>(index)) {
      loops.push_back(loop.getPosition());
    }
  }
  return loops;
}

// Of each role, takes the innermost loop that has more than one iteration.
MatrixLoops FindMatrixLoops(LinalgOp op, llvm::ArrayRef<LoopRole> roles,
                            const Integers& extents) {
  auto innermost = [&](LoopRole role, const auto& loops) {
    std::optional<int64_t> found;
    for (int64_t loop : loops) {
      if (roles[loop] != role) continue;
      if (extents[loop] != 1) return std::optional(loop);
      if (!found) found = loop;
    }
    return found;
  };
  const Integers result_loops = ResultLoopsInnerFirst(op);
  return {innermost(LoopRole::kM, result_loops),
          innermost(LoopRole::kN, result_loops),
          innermost(LoopRole::kK,
                    llvm::reverse(llvm::seq<int64_t>(op.getNumLoops())))};
}

// The least power of two in [least, most] that holds `extent`, else `most`.
int64_t TileToHold(int64_t extent, int64_t least, int64_t most) {
  if (ShapedType::isDynamic(extent) || extent >= most) return most;
  return std::max<int64_t>(least, llvm::PowerOf2Ceil(extent));
}

int64_t ReductionTile(LinalgOp op, int64_t extent) {
  const bool narrow = llvm::all_of(op.getDpsInputs(), [](mlir::Value input) {
    const mlir::Type type = mlir::getElementTypeOrSelf(input);
    return type.isIntOrFloat() && type.getIntOrFloatBitWidth() <= 16;
  });
  return TileToHold(extent, 32, narrow ? 64 : 32);
}

// Sizes that are not known count as large.
bool FillsDevice(const Integers& extents, const Integers& sizes) {
  int64_t workgroups = 1;
  for (auto [extent, size] : llvm::zip_equal(extents, sizes)) {
    if (size == 0) continue;
    if (ShapedType::isDynamic(extent)) return true;
    workgroups *=
        std::min<int64_t>(llvm::divideCeil(extent, size), kEnoughWorkgroups);
    if (workgroups >= kEnoughWorkgroups) return true;
  }
  return false;
}

Integers UnitTilesOf(LinalgOp op, const Integers& loops) {
  Integers sizes(op.getNumLoops(), 0);
  for (int64_t loop : loops) sizes[loop] = 1;
  return sizes;
}

// Large tiles reuse more of what they load, so they shrink only while there are
// too few of them.
Integers ContractionTile(LinalgOp op, llvm::ArrayRef<LoopRole> roles,
                         const Integers& distributed) {
  const Integers extents = StaticExtents(op);
  const MatrixLoops matrix = FindMatrixLoops(op, roles, extents);
  Integers sizes = UnitTilesOf(op, distributed);
  Integers sides;
  for (std::optional<int64_t> loop : {matrix.n, matrix.m}) {
    if (!loop || sizes[*loop] == 0) continue;
    sides.push_back(*loop);
    sizes[*loop] = TileToHold(extents[*loop], kMinMatrixTile, kMaxMatrixTile);
  }
  for (int64_t loop : sides) {
    // 320 columns are five tiles of 64, but waste a sixth of three of 128.
    const bool wasteful = !ShapedType::isDynamic(extents[loop]) &&
                          llvm::alignTo(extents[loop], kMaxMatrixTile) * 7 >
                              llvm::alignTo(extents[loop], kMidMatrixTile) * 8;
    if (wasteful || !FillsDevice(extents, sizes)) {
      sizes[loop] = std::min(sizes[loop], kMidMatrixTile);
    }
  }
  return sizes;
}

// Cuts a tile of `extents` down to one matrix product that a workgroup holds.
// Only the innermost reduction keeps more than one step, so the order stays.
Integers LastLevelTile(LinalgOp op, llvm::ArrayRef<LoopRole> roles,
                       const Integers& extents, bool reduction_is_tiled) {
  const MatrixLoops matrix = FindMatrixLoops(op, roles, extents);
  Integers sizes(op.getNumLoops(), 0);
  for (int64_t loop = 0; loop < op.getNumLoops(); ++loop) {
    const int64_t extent = extents[loop];
    auto exceeds = [&](int64_t most) {
      return ShapedType::isDynamic(extent) || extent > most;
    };
    if (!IsTileable(op, loop)) {
      // Tiling a reduction inside this one would reorder the two.
      if (IsReduction(op, loop)) break;
    } else if (loop == matrix.k) {
      if (!reduction_is_tiled || exceeds(kMaxUserReductionTile)) {
        sizes[loop] = ReductionTile(op, extent);
      }
    } else if (loop == matrix.m || loop == matrix.n) {
      if (exceeds(kMaxUserMatrixTile)) sizes[loop] = kMaxMatrixTile;
    } else if (exceeds(1)) {
      sizes[loop] = 1;
    }
  }
  return sizes;
}

// With the reductions innermost, a tile's sums can stay in registers.
Integers ReductionsLast(LinalgOp op, const Integers& sizes) {
  Integers order = llvm::to_vector(llvm::seq<int64_t>(op.getNumLoops()));
  std::ranges::stable_partition(
      order, [&](int64_t loop) { return !IsReduction(op, loop); });
  const bool matters = !llvm::is_sorted(TilingLevel{sizes, order}.TiledLoops());
  return matters ? order : Integers();
}

void AddLastLevel(LinalgOp op, llvm::ArrayRef<LoopRole> roles, Config& config) {
  Integers extents = StaticExtents(op);
  bool reduction_is_tiled = false;
  auto* level = config.levels.begin();
  for (; level != config.levels.end() && !level->sizes.empty(); ++level) {
    for (int64_t loop : level->TiledLoops()) {
      extents[loop] = ExtentInTile(extents[loop], level->sizes[loop]);
      reduction_is_tiled |= IsReduction(op, loop);
    }
  }
  const Integers sizes = LastLevelTile(op, roles, extents, reduction_is_tiled);
  if (llvm::count(sizes, 0) == std::ssize(sizes)) return;
  if (level == config.levels.end()) level = &config.levels.emplace_back();
  level->sizes = sizes;
  if (level->order.empty()) level->order = ReductionsLast(op, sizes);
}

// Whether different iterations of `loop` write different elements.
bool IsParallel(LinalgOp op, int64_t loop) {
  return !IsReduction(op, loop) &&
         llvm::all_of(op.getDpsInitsMutable(), [&](mlir::OpOperand& init) {
           return op.getMatchingIndexingMap(&init).isFunctionOfDim(loop);
         });
}

mlir::LogicalResult CheckTiledLoops(LinalgOp op, const Config& config) {
  for (int64_t loop : DistributedLevel(config).TiledLoops()) {
    if (IsParallel(op, loop)) continue;
    return op.emitOpError("cannot distribute loop ")
           << loop << ": it is a reduction, so workgroups would race to update "
           << "the same elements; tile it at an inner level instead";
  }
  for (const TilingLevel& level : config.levels) {
    if (mlir::failed(CheckTileable(op, level))) return mlir::failure();
  }
  return mlir::success();
}

}  // namespace

mlir::FailureOr<Config> CompleteConfig(LinalgOp op, Config given) {
  Config config = std::move(given);
  Integers distributable;
  Integers parallel;
  for (int64_t loop = 0; loop < op.getNumLoops(); ++loop) {
    if (!IsParallel(op, loop)) continue;
    parallel.push_back(loop);
    if (IsTileable(op, loop) &&
        (!config.partitionable ||
         llvm::is_contained(*config.partitionable, loop))) {
      distributable.push_back(loop);
    }
  }
  if (!config.partitionable) config.partitionable = parallel;

  const std::optional roles =
      AsMatrixProduct(op) ? ContractionRoles(op) : std::nullopt;
  if (config.levels.empty()) config.levels.emplace_back();
  if (config.levels[0].sizes.empty()) {
    config.levels[0].sizes = roles ? ContractionTile(op, *roles, distributable)
                                   : RowTile(op, distributable);
  }
  if (roles) AddLastLevel(op, *roles, config);
  const bool interchanged = llvm::any_of(
      config.levels, [](const auto& level) { return !level.order.empty(); });
  for (TilingLevel& level : config.levels) {
    level.sizes.resize(op.getNumLoops(), 0);
    if (interchanged && level.order.empty()) {
      level.order = llvm::to_vector(llvm::seq<int64_t>(op.getNumLoops()));
    }
  }
  if (mlir::failed(CheckTiledLoops(op, config))) return mlir::failure();
  return config;
}

TilingLevel DistributedLevel(const Config& config) {
  TilingLevel level = config.levels[0];
  for (int64_t loop : level.TiledLoops()) {
    if (!llvm::is_contained(*config.partitionable, loop)) level.sizes[loop] = 0;
  }
  return level;
}

}  // namespace tileproof
