// Tiles of linalg.pack and linalg.unpack.

#ifndef TILEPROOF_TRANSFORMS_DISTRIBUTE_RELAYOUT_H_
#define TILEPROOF_TRANSFORMS_DISTRIBUTE_RELAYOUT_H_

#include <cstdint>
#include <optional>

#include "mlir/IR/Builders.h"
#include "transforms/common/config.h"
#include "transforms/common/views.h"

namespace tileproof {

// A pack or an unpack, as a relation between a plain and a packed tensor.
class Relayout {
 public:
  // Absent for any other op, and for null.
  static std::optional<Relayout> Of(mlir::Operation* op);

  mlir::Operation* op() const { return op_; }
  mlir::OpOperand& source() const { return op_->getOpOperand(0); }
  mlir::OpOperand& dest() const { return op_->getOpOperand(1); }
  mlir::OpOperand& packed() const { return packs_ ? dest() : source(); }
  int64_t plain_rank() const { return static_cast<int64_t>(outer_.size()); }

  // Whether cutting `side`, the source or the dest, at the multiples of `steps`
  // cuts no inner tile. A step of 0 leaves its dimension whole.
  bool KeepsInnerTilesWhole(mlir::OpOperand& side,
                            llvm::ArrayRef<int64_t> steps) const;

  // The tile of the other side that holds the same elements as `tile` of
  // `side`, which must cut no inner tile.
  Tile OtherTile(mlir::OpBuilder& builder, mlir::OpOperand& side,
                 const Tile& tile) const;

  // The result of a copy of the op on tiles of its source and its dest.
  mlir::Value CloneOnTiles(mlir::OpBuilder& builder, mlir::Value source,
                           mlir::Value dest) const;

 private:
  template <typename Op>
  Relayout(Op op, bool packs);

  Tile PackedTile(mlir::OpBuilder& builder, const Tile& plain) const;
  Tile PlainTile(mlir::OpBuilder& builder, const Tile& packed) const;

  mlir::Operation* op_;
  bool packs_;
  Integers outer_;  // The plain dimension of each outer packed dimension.
  Integers inner_;  // And of each inner one.
  llvm::SmallVector<mlir::OpFoldResult> inner_sizes_;
};

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DISTRIBUTE_RELAYOUT_H_
