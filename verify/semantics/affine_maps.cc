#include "verify/semantics/affine_maps.h"

#include "mlir/IR/AffineExpr.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

Term Evaluate(Executor& executor, mlir::AffineExpr expression,
              TermSpan dimensions, TermSpan symbols) {
  if (auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(expression)) {
    return executor.graph().Int(constant.getValue());
  }
  if (auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(expression)) {
    return dimensions[dimension.getPosition()];
  }
  if (auto symbol = mlir::dyn_cast<mlir::AffineSymbolExpr>(expression)) {
    return symbols[symbol.getPosition()];
  }
  auto binary = mlir::cast<mlir::AffineBinaryOpExpr>(expression);
  const Term a = Evaluate(executor, binary.getLHS(), dimensions, symbols);
  const Term b = Evaluate(executor, binary.getRHS(), dimensions, symbols);
  using enum mlir::AffineExprKind;
  if (binary.getKind() == Add) return a + b;
  if (binary.getKind() == Mul) return a * b;
  executor.Require(Positive(b), "its divisor is positive");
  if (binary.getKind() == Mod) return prover::Mod(a, b);
  return binary.getKind() == FloorDiv ? prover::FloorDiv(a, b)
                                      : prover::CeilDiv(a, b);
}

}  // namespace

Terms ApplyMap(Executor& executor, mlir::AffineMap map, TermSpan operands) {
  Terms results;
  for (mlir::AffineExpr result : map.getResults()) {
    results.push_back(Evaluate(executor, result, operands,
                               operands.subspan(map.getNumDims())));
  }
  return results;
}

}  // namespace tileproof::prover
