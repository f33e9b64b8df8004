// The ops of the stand-in dialects. ops.td says what each means.

#ifndef TILEPROOF_IR_IREE_OPS_H_
#define TILEPROOF_IR_IREE_OPS_H_

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "ir/iree/dialects.h"
#include "llvm/ADT/SmallBitVector.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace tileproof::iree {

// An integer, read as unsigned, lies in [least, greatest] and is a multiple of
// `divisor`. Only 0 is a multiple of 0.
struct UnsignedBounds {
  uint64_t least = 0;
  uint64_t greatest = std::numeric_limits<uint64_t>::max();
  uint64_t divisor = 1;
};

// Which of a slice's sizes of 1 to leave out, to come to `shape`.
llvm::SmallBitVector DroppedDims(llvm::ArrayRef<int64_t> sizes,
                                 llvm::ArrayRef<int64_t> shape);

}  // namespace tileproof::iree

#define GET_OP_CLASSES
#include "ir/iree/ops.h.inc"

#endif  // TILEPROOF_IR_IREE_OPS_H_
