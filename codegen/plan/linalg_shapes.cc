#include "codegen/plan/linalg_shapes.h"

#include "absl/strings/str_cat.h"
#include "codegen/op_error.h"
#include "mlir/Support/DebugStringHelper.h"
#include "support/status_macros.h"

namespace tileproof {

absl::StatusOr<std::vector<Formula>> LoopExtents(mlir::linalg::LinalgOp op,
                                                 const Evaluator& evaluator) {
  std::vector<Formula> extents(op.getNumLoops());
  for (mlir::OpOperand& operand : llvm::reverse(op->getOpOperands())) {
    if (op.isScalar(&operand)) continue;
    TP_ASSIGN_OR_RETURN(const View view, evaluator.ViewOf(operand.get()));
    const mlir::AffineMap map = op.getMatchingIndexingMap(&operand);
    for (auto [expr, dim] : llvm::zip_equal(map.getResults(), view.dims)) {
      if (auto loop = llvm::dyn_cast<mlir::AffineDimExpr>(expr)) {
        extents[loop.getPosition()] = dim.size;
      }
    }
  }
  return extents;
}

std::pair<Formula, Formula> LinearIndex::Ends(
    llvm::ArrayRef<Formula> extents) const {
  std::pair<Formula, Formula> ends = {constant, constant};
  for (auto [coefficient, extent] : llvm::zip_equal(coefficients, extents)) {
    Formula& end = coefficient < 0 ? ends.first : ends.second;
    end = end + (extent - 1) * coefficient;
  }
  return ends;
}

absl::StatusOr<LinearIndex> AsLinearIndex(mlir::linalg::LinalgOp op,
                                          mlir::AffineExpr expr) {
  const int count = op.getNumLoops();
  std::vector<Formula> loops;
  loops.reserve(count);
  for (int i = 0; i < count; ++i) {
    loops.push_back(Formula::Counter(i, 0, Formula::kUnbounded, 1));
  }
  const Formula formula = Evaluate(expr, count, loops);
  LinearIndex index = {0, std::vector<int64_t>(count)};
  for (const auto& [product, coefficient] : formula.terms()) {
    if (product.empty()) {
      index.constant = coefficient;
    } else if (product.size() == 1 && product[0].counter) {
      index.coefficients[*product[0].counter] = coefficient;
    } else {
      return OpError(op, absl::StrCat("needs linear indexing maps, but has ",
                                      mlir::debugString(expr)));
    }
  }
  return index;
}

}  // namespace tileproof
