// Finds the linalg op that a nest of loops in a dispatch tiles.

#ifndef TILEPROOF_CODEGEN_PLAN_LOOP_NESTS_H_
#define TILEPROOF_CODEGEN_PLAN_LOOP_NESTS_H_

#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "codegen/plan/evaluator.h"
#include "codegen/plan/tile_program.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace tileproof {

// `op` updates what `slices`, one after another, take from a tile. Each slice
// comes with the op that takes it.
struct Update {
  mlir::linalg::LinalgOp op;
  std::vector<std::pair<mlir::Operation*, Slice>> slices;
  // The tile of each of the op's outputs, before any loop.
  llvm::SmallVector<mlir::Value> tiles;
  // On memrefs, what fills the one tile first. May be null.
  mlir::linalg::FillOp fill;
};

mlir::Value BeforeCasts(mlir::Value value);

// The update whose result is `tensor`.
absl::StatusOr<Update> TraceTensor(mlir::Value tensor,
                                   const Evaluator& evaluator);

// `writes` are the ops of a dispatch that write memory, in order.
absl::StatusOr<Update> TraceMemref(llvm::ArrayRef<mlir::Operation*> writes,
                                   const Evaluator& evaluator);

// Sets the loops of `program` to those around `update`, and the sizes of
// `dimensions`, which index its tile, to what the op sees. Returns where along
// each of them the op then starts.
//
// Loops that cut the output into tiles are moved outside those that do not, so
// that each sum stays in registers until it is complete. That keeps the order
// of each element's terms.
absl::StatusOr<std::vector<Formula>> TakeLoops(const Update& update,
                                               llvm::ArrayRef<int> dimensions,
                                               const Evaluator& evaluator,
                                               TileProgram& program);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_LOOP_NESTS_H_
