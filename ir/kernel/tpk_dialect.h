// The kernel IR's dialect and attributes. tpk_dialect.td says what they mean.

#ifndef TILEPROOF_IR_KERNEL_TPK_DIALECT_H_
#define TILEPROOF_IR_KERNEL_TPK_DIALECT_H_

#include <cstdint>

#include "ir/kernel/layout.h"
#include "mlir/IR/Attributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/Value.h"

// Generated.
#include "ir/kernel/tpk_dialect.h.inc"
#define GET_ATTRDEF_CLASSES
#include "ir/kernel/tpk_attributes.h.inc"

namespace tileproof::tpk {

inline constexpr int kMaxTileRank = 8;
inline constexpr int64_t kMaxTileElements = int64_t{1} << 20;

// Whether `op` is a function with a workgroup size.
bool IsKernel(mlir::Operation* op);

// The tile that has `layout`'s extents.
mlir::RankedTensorType TileType(const Layout& layout, int rank,
                                mlir::Type element);

// Empty for a scalar.
llvm::ArrayRef<int64_t> ShapeOfTile(mlir::Value value);

// Null unless `type` is a tile with a layout.
LayoutAttr LayoutOf(mlir::Type type);

// What a scalar, or an element of a tile or buffer, takes in memory.
int64_t ElementBytes(mlir::Type type);

// Whether `tile` has a layout, and is broadcast along none of its dimensions.
bool SpansLayout(mlir::RankedTensorType tile);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_IR_KERNEL_TPK_DIALECT_H_
