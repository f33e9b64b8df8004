#include "transforms/common/tiling.h"

#include <optional>

#include "ir/tp_ops.h"
#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "transforms/common/loops.h"

namespace tileproof {
namespace {

using ::mlir::AffineExpr;
using ::mlir::AffineExprKind;
using ::mlir::OpBuilder;
using ::mlir::OpFoldResult;
using ::mlir::linalg::LinalgOp;

// Whether `index` is a sum of loops and constants, with no negative factor.
bool IsIncreasing(AffineExpr index) {
  if (auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(index)) {
    return constant.getValue() >= 0;
  }
  auto binary = llvm::dyn_cast<mlir::AffineBinaryOpExpr>(index);
  if (!binary) return index.getKind() == AffineExprKind::DimId;
  return (index.getKind() == AffineExprKind::Add ||
          index.getKind() == AffineExprKind::Mul) &&
         IsIncreasing(binary.getLHS()) && IsIncreasing(binary.getRHS());
}

// The tiled op applies `index` to iterations that count from 0, so the slice
// leaves out the constant term and reaches to the last iteration's index.
mlir::Range RangeOf(OpBuilder& builder, mlir::Location location,
                    AffineExpr index, const Tile& loops) {
  llvm::SmallVector<AffineExpr> zero;
  llvm::SmallVector<AffineExpr> last;
  for (unsigned loop = 0; loop < loops.size(); ++loop) {
    zero.push_back(builder.getAffineConstantExpr(0));
    last.push_back(builder.getAffineDimExpr(loop) - 1);
  }
  auto apply = [&](AffineExpr expression, llvm::ArrayRef<OpFoldResult> values) {
    return mlir::affine::makeComposedFoldedAffineApply(
        builder, location, mlir::AffineMap::get(loops.size(), 0, expression),
        values);
  };
  auto [offsets, sizes, strides] = mlir::getOffsetsSizesAndStrides(loops);
  return {apply(index - index.replaceDims(zero), offsets),
          apply(index.replaceDims(last) + 1, sizes), builder.getIndexAttr(1)};
}

// Whether `index` has a loop that may have no iterations. A loop's tile, whose
// size is a constant or a minimum, has some.
bool MayBeUnused(AffineExpr index, const Tile& loops) {
  return llvm::any_of(llvm::enumerate(loops), [&](auto loop) {
    auto size = llvm::dyn_cast<mlir::Value>(loop.value().size);
    return index.isFunctionOfDim(loop.index()) && size &&
           !size.template getDefiningOp<mlir::affine::AffineMinOp>();
  });
}

// Without a last iteration, a range's size may be negative or reach anywhere.
OpFoldResult ClampedSize(OpBuilder& builder, mlir::Location location,
                         const mlir::Range& range, OpFoldResult whole) {
  const AffineExpr d0 = builder.getAffineDimExpr(0);
  const AffineExpr rest =
      builder.getAffineDimExpr(1) - builder.getAffineDimExpr(2);
  const OpFoldResult within = mlir::affine::makeComposedFoldedAffineMin(
      builder, location,
      mlir::AffineMap::get(3, 0, {d0, rest}, builder.getContext()),
      {range.size, whole, range.offset});
  return mlir::affine::makeComposedFoldedAffineMax(
      builder, location,
      mlir::AffineMap::get(1, 0, {d0, builder.getAffineConstantExpr(0)},
                           builder.getContext()),
      {within});
}

}  // namespace

bool IsTileable(LinalgOp op, int64_t loop) {
  for (mlir::OpOperand& operand : op->getOpOperands()) {
    for (AffineExpr index : op.getMatchingIndexingMap(&operand).getResults()) {
      if (!index.isFunctionOfDim(loop)) continue;
      if (op.isDpsInit(&operand) ? !llvm::isa<mlir::AffineDimExpr>(index)
                                 : !IsIncreasing(index)) {
        return false;
      }
    }
  }
  return true;
}

mlir::LogicalResult CheckTileable(LinalgOp op, const TilingLevel& level) {
  for (int64_t loop : level.TiledLoops()) {
    if (IsTileable(op, loop)) continue;
    return op.emitOpError("cannot tile loop ")
           << loop << ": its tiles are not slices of the operands; give it "
           << "a tile size of 0";
  }
  return mlir::success();
}

mlir::Range TileOfLoop(OpBuilder& builder, mlir::Location location,
                       OpFoldResult extent, OpFoldResult offset, int64_t size) {
  mlir::Range range = {offset, builder.getIndexAttr(size),
                       builder.getIndexAttr(1)};
  const std::optional<int64_t> known = mlir::getConstantIntValue(extent);
  if (known && *known <= size) {
    range.size = builder.getIndexAttr(*known);
  } else if (size != 1 && !(known && *known % size == 0)) {
    const AffineExpr rest =
        builder.getAffineSymbolExpr(0) - builder.getAffineDimExpr(0);
    range.size = mlir::affine::makeComposedFoldedAffineMin(
        builder, location,
        mlir::AffineMap::get(1, 1, {rest, builder.getAffineConstantExpr(size)},
                             builder.getContext()),
        {offset, extent});
  }
  return range;
}

Tile WholeDomain(OpBuilder& builder, LinalgOp op) {
  Tile domain;
  for (int64_t loop = 0; loop < op.getNumLoops(); ++loop) {
    domain.push_back({builder.getIndexAttr(0), BuildExtent(builder, op, loop),
                      builder.getIndexAttr(1)});
  }
  return domain;
}

Tile OperandTile(OpBuilder& builder, mlir::OpOperand& operand,
                 const Tile& loops) {
  auto op = llvm::cast<LinalgOp>(operand.getOwner());
  Tile tile;
  for (auto [dimension, index] :
       llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
    if (auto loop = llvm::dyn_cast<mlir::AffineDimExpr>(index)) {
      tile.push_back(loops[loop.getPosition()]);
      continue;
    }
    const mlir::Range whole =
        WholeTile(builder, op.getLoc(), operand.get())[dimension];
    if (op.isDpsInit(&operand) || !IsIncreasing(index)) {
      tile.push_back(whole);
      continue;
    }
    mlir::Range& range =
        tile.emplace_back(RangeOf(builder, op.getLoc(), index, loops));
    if (MayBeUnused(index, loops)) {
      range.size = ClampedSize(builder, op.getLoc(), range, whole.size);
    }
  }
  return tile;
}

LinalgOp CloneOnTiles(OpBuilder& builder, LinalgOp op,
                      mlir::ValueRange operands, const Tile& loops) {
  LinalgOp tiled = mlir::clone(
      builder, op, mlir::TypeRange(operands.take_back(op->getNumResults())),
      operands);
  const OpBuilder::InsertionGuard guard(builder);
  mlir::linalg::offsetIndices(
      builder, tiled, std::get<0>(mlir::getOffsetsSizesAndStrides(loops)));
  return tiled;
}

bool IsWorkgroupLoop(mlir::Operation* op) {
  auto loop = llvm::dyn_cast<mlir::scf::ForallOp>(op);
  return loop && loop.getMapping() && !loop.getMappingAttr().empty() &&
         llvm::all_of(loop.getMappingAttr(),
                      llvm::IsaPred<mlir::gpu::GPUBlockMappingAttr>);
}

bool RunsInWorkgroup(mlir::Operation* op) {
  while ((op = op->getParentOp())) {
    if (IsWorkgroupLoop(op) || llvm::isa<tp::DispatchOp>(op)) return true;
  }
  return false;
}

}  // namespace tileproof
