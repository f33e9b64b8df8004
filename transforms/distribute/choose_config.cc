#include "transforms/distribute/choose_config.h"

#include <algorithm>
#include <optional>

#include "ir/reductions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"
#include "transforms/common/loops.h"
#include "transforms/common/tiling.h"
#include "transforms/distribute/row_config.h"

namespace tileproof {
namespace {

using ::mlir::ShapedType;
using ::mlir::linalg::LinalgOp;

constexpr int64_t kMinReductionTile = 32;
constexpr int64_t kInnerMatrixTile = 128;
// The largest tiles that a user's configuration runs as they are.
constexpr int64_t kMaxUserMatrixTile = 256;
constexpr int64_t kMaxUserReductionTile = 128;

// The least power of two in [least, most] that holds `extent`, else `most`.
int64_t TileToHold(int64_t extent, int64_t least, int64_t most) {
  if (ShapedType::isDynamic(extent) || extent >= most) return most;
  return std::max<int64_t>(least, llvm::PowerOf2Ceil(extent));
}

bool Exceeds(int64_t extent, int64_t most) {
  return ShapedType::isDynamic(extent) || extent > most;
}

// Leaves `loops` whole, innermost first, while `room` holds them. Returns how
// many iterations they then have.
int64_t KeepWhole(llvm::ArrayRef<int64_t> loops, const Integers& extents,
                  int64_t room, Integers& sizes) {
  int64_t kept = 1;
  for (int64_t loop : loops) {
    if (Exceeds(extents[loop], room / kept)) break;
    kept *= std::max<int64_t>(extents[loop], 1);
    sizes[loop] = 0;
  }
  return kept;
}

// Cuts a tile of `extents` down to one matrix product that a workgroup holds.
// A reduction keeps more than one step only if those inside it are whole, so
// the order of the sum stays.
Integers LastLevelTile(LinalgOp op, llvm::ArrayRef<LoopRole> roles,
                       const Integers& extents, bool reduction_is_tiled) {
  Integers sizes = llvm::map_to_vector(
      extents, [](int64_t extent) -> int64_t { return Exceeds(extent, 1); });
  auto loops_of = [&](LoopRole role) {
    return SideLoops(op, roles, role, extents);
  };
  auto cut_side = [&](const Integers& loops) {
    if (loops.empty() || !Exceeds(extents[loops[0]], kMaxUserMatrixTile)) {
      return KeepWhole(loops, extents, kMaxUserMatrixTile, sizes);
    }
    return sizes[loops[0]] = kInnerMatrixTile;
  };
  const int64_t depth = ReductionDepth(op, cut_side(loops_of(LoopRole::kM)),
                                       cut_side(loops_of(LoopRole::kN)));
  const Integers k_loops = loops_of(LoopRole::kK);
  const int64_t k = k_loops[0];
  KeepWhole(k_loops, extents, depth, sizes);
  const bool is_kept =
      reduction_is_tiled && !Exceeds(extents[k], kMaxUserReductionTile);
  sizes[k] = is_kept ? 0 : TileToHold(extents[k], kMinReductionTile, depth);
  for (int64_t loop = 0; loop < op.getNumLoops(); ++loop) {
    if (IsTileable(op, loop)) continue;
    sizes[loop] = 0;
    if (!IsReduction(op, loop)) continue;
    // Tiling a reduction inside this one would reorder the two.
    std::fill(sizes.begin() + loop, sizes.end(), 0);
    break;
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

Integers ParallelLoops(LinalgOp op) {
  return llvm::filter_to_vector(
      llvm::seq<int64_t>(op.getNumLoops()),
      [&](int64_t loop) { return IsParallel(op, loop); });
}

Integers DistributableLoops(LinalgOp op, const Config& config) {
  return llvm::filter_to_vector(ParallelLoops(op), [&](int64_t loop) {
    return IsTileable(op, loop) &&
           (!config.partitionable ||
            llvm::is_contained(*config.partitionable, loop));
  });
}

// The loops that share z are found by dividing by the counts of all but the
// first. Proofs are slow with two such counts that are dynamic, so a workgroup
// takes further ones whole.
void LimitDynamicDivisors(LinalgOp op, TilingLevel& level) {
  const Integers extents = StaticExtents(op);
  const Integers tiled = level.TiledLoops();
  bool has_one = false;
  for (int64_t i = std::ssize(tiled) - 3; i > 0; --i) {
    if (mlir::ShapedType::isDynamic(extents[tiled[i]]) &&
        std::exchange(has_one, true)) {
      level.sizes[tiled[i]] = 0;
    }
  }
}

}  // namespace

std::vector<MatrixTile> WorkgroupTiles(LinalgOp op, const Machine& machine) {
  if (!AsMatrixProduct(op)) return {};
  return RankMatrixTiles(op, *ContractionRoles(op), DistributableLoops(op, {}),
                         machine);
}

int64_t ChooseThreads(llvm::ArrayRef<LinalgOp> ops, const tpk::Target& target) {
  const bool takes_largest_tile = llvm::any_of(ops, [&](LinalgOp op) {
    const std::vector<MatrixTile> tiles =
        WorkgroupTiles(op, {target, kManyThreads});
    const Config given = GetConfig(op);
    return !tiles.empty() &&
           (given.levels.empty() || given.levels[0].sizes.empty()) &&
           std::min(tiles[0].m, tiles[0].n) > kInnerMatrixTile;
  });
  return takes_largest_tile ? kManyThreads : kUsualThreads;
}

mlir::FailureOr<Config> CompleteConfig(LinalgOp op, Config given,
                                       const Machine& machine) {
  Config config = std::move(given);
  const Integers distributable = DistributableLoops(op, config);
  if (!config.partitionable) config.partitionable = ParallelLoops(op);

  const std::optional roles =
      AsMatrixProduct(op) ? ContractionRoles(op) : std::nullopt;
  if (config.levels.empty()) config.levels.emplace_back();
  if (config.levels[0].sizes.empty()) {
    config.levels[0].sizes =
        roles ? RankMatrixTiles(op, *roles, distributable, machine)[0].sizes
              : RowTile(op, distributable);
    LimitDynamicDivisors(op, config.levels[0]);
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
