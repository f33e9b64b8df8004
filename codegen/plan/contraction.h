// Reads the linalg op at the heart of a dispatch.

#ifndef TILEPROOF_CODEGEN_PLAN_CONTRACTION_H_
#define TILEPROOF_CODEGEN_PLAN_CONTRACTION_H_

#include "absl/status/status.h"
#include "codegen/plan/evaluator.h"
#include "codegen/plan/tile_program.h"
#include "codegen/plan/view.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace tileproof {

// Sets the dimensions and operands of `program`. `op` must be a fill, or add
// products of its two inputs to its output. It is taken to start from `initial`
// and to leave its result in `output`.
absl::Status ReadContraction(mlir::linalg::LinalgOp op,
                             const Evaluator& evaluator, const View& initial,
                             const View& output, TileProgram& program);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_CONTRACTION_H_
