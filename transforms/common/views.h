// Views of a tensor or a memref. None of them copies.

#ifndef TILEPROOF_TRANSFORMS_COMMON_VIEWS_H_
#define TILEPROOF_TRANSFORMS_COMMON_VIEWS_H_

#include <cstdint>

#include "llvm/ADT/ArrayRef.h"
#include "mlir/IR/Builders.h"
#include "transforms/common/config.h"

namespace tileproof {

// A box of indices: an offset, a size and a stride for each dimension.
using Tile = llvm::SmallVector<mlir::Range>;

// The tensor that `tensor` is an update of, through any number of ops that
// write to a destination. It has the same sizes.
mlir::Value FirstDestination(mlir::Value tensor);

// Whether `op`, which may be null, expands, collapses or casts a ranked tensor.
bool IsReshape(mlir::Operation* op);

mlir::Value BeforeReshapes(mlir::Value tensor);

// Whether a reshape only adds or drops dimensions of size 1.
bool KeepsSizesButUnits(mlir::Operation* reshape);

// Asks the first destination, so as not to keep a fill or a matmul alive.
mlir::OpFoldResult SizeOf(mlir::OpBuilder& builder, mlir::Location location,
                          mlir::Value shaped, int64_t dimension);

Tile WholeTile(mlir::OpBuilder& builder, mlir::Location location,
               mlir::Value shaped);

mlir::Value Slice(mlir::OpBuilder& builder, mlir::Location location,
                  mlir::Value shaped, const Tile& tile);

// Dimension `i` of the result runs over the dimensions `groups[i]` of `shaped`.
// A dimension in no group must have size 1, and is dropped.
mlir::Value Collapse(mlir::OpBuilder& builder, mlir::Location location,
                     mlir::Value shaped, llvm::ArrayRef<Integers> groups);

// Undoes Collapse(original, groups) on `tensor`.
mlir::Value Expand(mlir::OpBuilder& builder, mlir::Location location,
                   mlir::Value tensor, mlir::Value original,
                   llvm::ArrayRef<Integers> groups);

// Whether a step along dimension `outer` goes to just past the end of `inner`.
// A memref's type must show it. A tensor has no strides, and always counts.
bool AreContiguous(mlir::Value shaped, int64_t outer, int64_t inner);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_COMMON_VIEWS_H_
