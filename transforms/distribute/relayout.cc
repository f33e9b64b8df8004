#include "transforms/distribute/relayout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace tileproof {

using ::mlir::AffineExpr;
using ::mlir::OpBuilder;
using ::mlir::affine::makeComposedFoldedAffineApply;

template <typename Op>
Relayout::Relayout(Op op, bool packs)
    : op_(op),
      packs_(packs),
      outer_(op.getOuterDimsPerm()),
      inner_(op.getInnerDimsPos()),
      inner_sizes_(op.getMixedTiles()) {
  if (outer_.empty()) {
    outer_ = llvm::to_vector(
        llvm::seq<int64_t>(packs ? op.getSourceRank() : op.getDestRank()));
  }
}

std::optional<Relayout> Relayout::Of(mlir::Operation* op) {
  if (auto pack = llvm::dyn_cast_or_null<mlir::linalg::PackOp>(op)) {
    return Relayout(pack, /*packs=*/true);
  }
  if (auto unpack = llvm::dyn_cast_or_null<mlir::linalg::UnPackOp>(op)) {
    return Relayout(unpack, /*packs=*/false);
  }
  return std::nullopt;
}

bool Relayout::KeepsInnerTilesWhole(mlir::OpOperand& side,
                                    llvm::ArrayRef<int64_t> steps) const {
  if (&side == &packed()) {
    return llvm::all_of(steps.take_back(inner_.size()),
                        [](int64_t step) { return step == 0; });
  }
  for (auto [dimension, size] : llvm::zip_equal(inner_, inner_sizes_)) {
    if (steps[dimension] == 0) continue;
    const std::optional<int64_t> known = mlir::getConstantIntValue(size);
    if (!known || *known < 1 || steps[dimension] % *known != 0) return false;
  }
  return true;
}

Tile Relayout::OtherTile(OpBuilder& builder, mlir::OpOperand& side,
                         const Tile& tile) const {
  return &side == &packed() ? PlainTile(builder, tile)
                            : PackedTile(builder, tile);
}

Tile Relayout::PackedTile(OpBuilder& builder, const Tile& plain) const {
  const AffineExpr d0 = builder.getAffineDimExpr(0);
  const AffineExpr s0 = builder.getAffineSymbolExpr(0);
  Tile outer = plain;
  Tile inner;
  for (auto [dimension, size] : llvm::zip_equal(inner_, inner_sizes_)) {
    mlir::Range& range = outer[dimension];
    range.offset = makeComposedFoldedAffineApply(
        builder, op_->getLoc(), d0.floorDiv(s0), {range.offset, size});
    range.size = makeComposedFoldedAffineApply(
        builder, op_->getLoc(), d0.ceilDiv(s0), {range.size, size});
    inner.push_back({builder.getIndexAttr(0), size, builder.getIndexAttr(1)});
  }
  Tile packed = mlir::applyPermutation(outer, outer_);
  llvm::append_range(packed, inner);
  return packed;
}

Tile Relayout::PlainTile(OpBuilder& builder, const Tile& packed) const {
  const mlir::Location location = op_->getLoc();
  const AffineExpr d0 = builder.getAffineDimExpr(0);
  const AffineExpr d1 = builder.getAffineDimExpr(1);
  const AffineExpr s0 = builder.getAffineSymbolExpr(0);
  const AffineExpr s1 = builder.getAffineSymbolExpr(1);
  const Tile whole =
      WholeTile(builder, location, (packs_ ? source() : dest()).get());
  Tile plain =
      mlir::applyPermutation(llvm::ArrayRef(packed).take_front(outer_.size()),
                             mlir::invertPermutationVector(outer_));
  for (auto [dimension, size] : llvm::zip_equal(inner_, inner_sizes_)) {
    mlir::Range& range = plain[dimension];
    range.offset = makeComposedFoldedAffineApply(builder, location, d0 * s0,
                                                 {range.offset, size});
    // The last inner tile may end in padding.
    range.size = mlir::affine::makeComposedFoldedAffineMin(
        builder, location,
        mlir::AffineMap::get(2, 2, {d1 * s0, s1 - d0}, builder.getContext()),
        {range.offset, range.size, size, whole[dimension].size});
  }
  return plain;
}

mlir::Value Relayout::CloneOnTiles(OpBuilder& builder, mlir::Value source,
                                   mlir::Value dest) const {
  llvm::SmallVector<mlir::Value> operands = op_->getOperands();
  operands[0] = source;
  operands[1] = dest;
  return mlir::clone(builder, op_, dest.getType(), operands)->getResult(0);
}

}  // namespace tileproof
