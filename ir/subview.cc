#include "ir/subview.h"

#include <cstdint>

#include "mlir/IR/BuiltinTypes.h"

namespace tileproof {
namespace {

// Whether each symbol is a summand, alone or times a dimension, and only once.
bool HasFreeSymbols(mlir::AffineExpr sum, llvm::SmallBitVector& seen) {
  if (auto symbol = mlir::dyn_cast<mlir::AffineSymbolExpr>(sum)) {
    const bool is_new = !seen[symbol.getPosition()];
    seen.set(symbol.getPosition());
    return is_new;
  }
  auto binary = mlir::dyn_cast<mlir::AffineBinaryOpExpr>(sum);
  if (!binary) return true;
  if (binary.getKind() == mlir::AffineExprKind::Add) {
    return HasFreeSymbols(binary.getLHS(), seen) &&
           HasFreeSymbols(binary.getRHS(), seen);
  }
  if (binary.getKind() == mlir::AffineExprKind::Mul &&
      mlir::isa<mlir::AffineDimExpr>(binary.getLHS()) &&
      mlir::isa<mlir::AffineSymbolExpr>(binary.getRHS())) {
    return HasFreeSymbols(binary.getRHS(), seen);
  }
  return llvm::none_of(llvm::seq<unsigned>(seen.size()), [&](unsigned symbol) {
    return sum.isFunctionOfSymbol(symbol);
  });
}

}  // namespace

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

bool IsFreelyStrided(mlir::MemRefType type) {
  if (!type.isStrided()) return false;
  auto layout = mlir::dyn_cast<mlir::AffineMapAttr>(type.getLayout());
  if (!layout || layout.isIdentity()) return true;
  const mlir::AffineMap map = layout.getValue();
  llvm::SmallBitVector seen(map.getNumSymbols());
  return map.getNumResults() == 1 && HasFreeSymbols(map.getResult(0), seen);
}

}  // namespace tileproof
