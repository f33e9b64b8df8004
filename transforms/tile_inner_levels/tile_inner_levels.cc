#include "transforms/tile_inner_levels/tile_inner_levels.h"

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/common/config.h"
#include "transforms/common/loops.h"
#include "transforms/common/tidy.h"
#include "transforms/common/tiling.h"

namespace tileproof {
namespace {

using ::llvm::SmallVector;
using ::mlir::OpBuilder;
using ::mlir::Value;
using ::mlir::linalg::LinalgOp;

// The levels that run in sequence: what level 0 tiles without distributing it,
// and all later ones.
SmallVector<TilingLevel> InnerLevels(LinalgOp op) {
  Config config = GetConfig(op);
  llvm::erase_if(config.levels,
                 [](const TilingLevel& level) { return level.sizes.empty(); });
  if (config.levels.empty()) return {};
  for (int64_t loop : config.levels[0].TiledLoops()) {
    const bool distributed =
        config.partitionable ? llvm::is_contained(*config.partitionable, loop)
                             : !IsReduction(op, loop);
    if (distributed) config.levels[0].sizes[loop] = 0;
  }
  llvm::erase_if(config.levels, [](const TilingLevel& level) {
    return level.TiledLoops().empty();
  });
  return config.levels;
}

// Runs the iterations `loops` of `op` on `inits`, and adds to `updated` what
// the inits then hold. Operands that no `tiled` loop indexes stay whole.
LinalgOp BuildTile(OpBuilder& builder, LinalgOp op, const Integers& tiled,
                   const Tile& loops, mlir::ValueRange inits,
                   SmallVector<Value>& updated) {
  SmallVector<Value> operands = op->getOperands();
  llvm::copy(inits, operands.end() - inits.size());
  SmallVector<Tile> tiles(operands.size());
  for (auto [operand, value, tile] :
       llvm::zip_equal(op->getOpOperands(), operands, tiles)) {
    const mlir::AffineMap map = op.getMatchingIndexingMap(&operand);
    if (llvm::any_of(tiled,
                     [&](int64_t loop) { return map.isFunctionOfDim(loop); })) {
      tile = OperandTile(builder, operand, loops);
      value = Slice(builder, op.getLoc(), value, tile);
    }
  }
  LinalgOp clone = CloneOnTiles(builder, op, operands, loops);
  for (auto [result, init, tile] :
       llvm::zip_equal(clone->getResults(), inits,
                       llvm::ArrayRef(tiles).take_back(inits.size()))) {
    auto [offsets, sizes, strides] = mlir::getOffsetsSizesAndStrides(tile);
    updated.push_back(
        tile.empty() ? Value(result)
                     : builder.create<mlir::tensor::InsertSliceOp>(
                           op.getLoc(), result, init, offsets, sizes, strides));
  }
  return clone;
}

// Replaces `op` by a nest of loops, and returns the op inside. `loops` is the
// whole domain of the one, and then of the other.
LinalgOp TileLevel(LinalgOp op, const TilingLevel& level, Tile& loops) {
  OpBuilder builder(op);
  const mlir::Location location = op.getLoc();
  auto materialize = [&](mlir::OpFoldResult index) {
    return mlir::getValueOrCreateConstantIndexOp(builder, location, index);
  };
  const Integers tiled = level.TiledLoops();
  SmallVector<Value> starts;
  SmallVector<Value> ends;
  SmallVector<Value> steps;
  for (int64_t loop : tiled) {
    starts.push_back(materialize(loops[loop].offset));
    ends.push_back(materialize(loops[loop].size));
    steps.push_back(materialize(builder.getIndexAttr(level.sizes[loop])));
  }
  LinalgOp inner;
  auto build_body = [&](OpBuilder& body, mlir::Location,
                        mlir::ValueRange offsets, mlir::ValueRange inits) {
    for (auto [loop, offset] : llvm::zip_equal(tiled, offsets)) {
      loops[loop] = TileOfLoop(body, location, loops[loop].size, offset,
                               level.sizes[loop]);
    }
    SmallVector<Value> updated;
    inner = BuildTile(body, op, tiled, loops, inits, updated);
    return updated;
  };
  const mlir::scf::LoopNest nest = mlir::scf::buildLoopNest(
      builder, location, starts, ends, steps,
      op.getDpsInits().take_front(op->getNumResults()), build_body);
  op->replaceAllUsesWith(nest.results);
  op->erase();
  for (mlir::Range& range : loops) range.offset = builder.getIndexAttr(0);
  return inner;
}

// Lists the reduction loops of the tiled nest that repeat, from the outside in.
// The order of the sum is kept if none comes before an earlier loop of the op.
bool ReordersReductions(LinalgOp op) {
  Integers extents = StaticExtents(op);
  SmallVector<TilingLevel> levels = InnerLevels(op);
  levels.push_back({Integers(op.getNumLoops(), 1), {}});  // The op's own loops.
  Integers nest;
  for (const TilingLevel& level : levels) {
    for (int64_t loop : level.TiledLoops()) {
      const int64_t within = ExtentInTile(extents[loop], level.sizes[loop]);
      if (IsReduction(op, loop) && within != extents[loop])
        nest.push_back(loop);
      extents[loop] = within;
    }
  }
  return !llvm::is_sorted(nest);
}

SmallVector<LinalgOp> OpsToTile(mlir::func::FuncOp function) {
  SmallVector<LinalgOp> ops = LinalgOpsIn(function);
  llvm::erase_if(ops, [](LinalgOp op) {
    return !RunsInWorkgroup(op) || !HasViewableOperands(op) ||
           InnerLevels(op).empty();
  });
  return ops;
}

}  // namespace

mlir::LogicalResult TileInnerLevels(mlir::func::FuncOp function) {
  const SmallVector<LinalgOp> ops = OpsToTile(function);
  for (LinalgOp op : ops) {
    OpBuilder builder(op);
    Tile domain = WholeDomain(builder, op);
    for (const TilingLevel& level : InnerLevels(op)) {
      if (mlir::failed(CheckTileable(op, level))) return mlir::failure();
      op = TileLevel(op, level, domain);
    }
  }
  if (!ops.empty()) Tidy(function);
  return mlir::success();
}

bool InnerLevelsReorderReductions(mlir::func::FuncOp function) {
  return llvm::any_of(OpsToTile(function), ReordersReductions);
}

}  // namespace tileproof
