// Which dimensions a rank-reducing memref.subview leaves out.

#ifndef TILEPROOF_IR_SUBVIEW_H_
#define TILEPROOF_IR_SUBVIEW_H_

#include "llvm/ADT/SmallBitVector.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace tileproof {

// The op does not say. Where strides are equal or dynamic, its getDroppedDims
// takes the first of size 1, and so reads 5x1x2x1 to 5x1x2 as if it gave 5x2x1.
// This answer always fits the result's shape.
llvm::SmallBitVector DroppedDimensions(mlir::memref::SubViewOp op);

}  // namespace tileproof

#endif  // TILEPROOF_IR_SUBVIEW_H_
