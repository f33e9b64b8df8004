// What strided memrefs and their subviews leave unsaid.

#ifndef TILEPROOF_IR_SUBVIEW_H_
#define TILEPROOF_IR_SUBVIEW_H_

#include "llvm/ADT/SmallBitVector.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace tileproof {

// Which dimensions a rank-reducing subview leaves out. Where strides are equal
// or dynamic, its getDroppedDims takes the first of size 1, and so reads
// 5x1x2x1 to 5x1x2 as if it gave 5x2x1. This answer always fits the result's
// shape.
llvm::SmallBitVector DroppedDimensions(mlir::memref::SubViewOp op);

// Whether the type's strides and offset say all that its layout does. They do
// not for (i, j)[s] -> (i * s + j * s), whose two strides must be equal.
bool IsFreelyStrided(mlir::MemRefType type);

}  // namespace tileproof

#endif  // TILEPROOF_IR_SUBVIEW_H_
