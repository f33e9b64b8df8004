#include "ir/subview.h"

#include <cstdint>

#include "mlir/IR/BuiltinTypes.h"

namespace tileproof {

llvm::SmallBitVector DroppedDimensions(mlir::memref::SubViewOp op) {
  llvm::SmallBitVector dropped = op.getDroppedDims();
  llvm::SmallVector<int64_t> kept;
  for (auto [i, size] : llvm::enumerate(op.getStaticSizes())) {
    if (!dropped[i]) kept.push_back(size);
  }
  if (llvm::equal(kept, op.getType().getShape())) return dropped;
  // The verifier has found that there is such a mask.
  const auto by_shape = mlir::computeRankReductionMask(op.getStaticSizes(),
                                                       op.getType().getShape());
  dropped.reset();
  for (unsigned dimension : *by_shape) dropped.set(dimension);
  return dropped;
}

}  // namespace tileproof
