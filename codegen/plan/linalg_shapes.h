// A linalg op's loops and indexing maps, as formulas.

#ifndef TILEPROOF_CODEGEN_PLAN_LINALG_SHAPES_H_
#define TILEPROOF_CODEGEN_PLAN_LINALG_SHAPES_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "codegen/plan/evaluator.h"
#include "codegen/plan/formula.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace tileproof {

// Each is the size of the first operand dimension that the loop alone indexes.
absl::StatusOr<std::vector<Formula>> LoopExtents(mlir::linalg::LinalgOp op,
                                                 const Evaluator& evaluator);

// constant + the sum of coefficients[i] * loop i.
struct LinearIndex {
  int64_t constant = 0;
  std::vector<int64_t> coefficients;

  // Its least and greatest values, if no loop is empty.
  std::pair<Formula, Formula> Ends(llvm::ArrayRef<Formula> extents) const;
};

// `expr` is a result of one of the indexing maps of `op`.
absl::StatusOr<LinearIndex> AsLinearIndex(mlir::linalg::LinalgOp op,
                                          mlir::AffineExpr expr);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_LINALG_SHAPES_H_
