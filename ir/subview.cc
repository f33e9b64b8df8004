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

// MLIR's own getDroppedDims looks for the result's strides among the source's,
// and so crashes or errs where a step is not 1.
llvm::SmallBitVector DroppedDimensions(mlir::memref::SubViewOp op) {
  const mlir::MemRefType whole = mlir::memref::SubViewOp::inferResultType(
      op.getSourceType(), op.getStaticOffsets(), op.getStaticSizes(),
      op.getStaticStrides());
  const mlir::MemRefType part = op.getType();
  const auto strides = whole.getStridesAndOffset().first;
  const auto kept_strides = part.getStridesAndOffset().first;
  llvm::SmallBitVector dropped(whole.getRank(), true);
  // The verifier has found a match by the sizes at least.
  for (const bool by_strides : {true, false}) {
    dropped.set();
    int64_t d = whole.getRank() - 1;
    for (int64_t kept = part.getRank() - 1; d >= 0; --d) {
      if (kept >= 0 && whole.getDimSize(d) == part.getDimSize(kept) &&
          (!by_strides || strides[d] == kept_strides[kept])) {
        dropped.reset(d);
        --kept;
      } else if (whole.getDimSize(d) != 1) {
        break;
      }
    }
    if (d < 0 && whole.getRank() - static_cast<int64_t>(dropped.count()) ==
                     part.getRank())
      break;
  }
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
