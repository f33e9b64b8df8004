// Decides which ops share a dispatch.

#ifndef TILEPROOF_TRANSFORMS_DISTRIBUTE_FUSION_H_
#define TILEPROOF_TRANSFORMS_DISTRIBUTE_FUSION_H_

#include <optional>

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/config.h"
#include "transforms/distribute/epilogue.h"
#include "transforms/distribute/matrix_tiles.h"
#include "transforms/distribute/relayout.h"

namespace tileproof {

struct FusionGroup {
  mlir::linalg::LinalgOp root;
  Config config;  // The root's, complete.
  // On memrefs, the fill of the root's output, which the dispatch takes over.
  mlir::linalg::FillOp buffer_fill;
  // The elementwise op that gives the root its initial value, such as a bias.
  std::optional<FusedOp> prologue;
  llvm::SmallVector<FusedOp> epilogue;
  // The only reader of the last result, if no workgroup cuts its inner tiles.
  std::optional<Relayout> relayout;
};

// Fails if two configurations in the group disagree, or the root's is unusable.
mlir::FailureOr<FusionGroup> FormGroup(mlir::linalg::LinalgOp root,
                                       const Machine& machine);

// The fill that gives each element of `operand`, of an op in the group, if a
// workgroup can fill its own tile instead. Otherwise null.
mlir::linalg::FillOp FusibleFill(const FusionGroup& group,
                                 mlir::OpOperand& operand);

// The pack or unpack that only the root's `input` reads, if no workgroup cuts
// its inner tiles.
std::optional<Relayout> FusibleRelayout(const FusionGroup& group,
                                        mlir::OpOperand& input);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DISTRIBUTE_FUSION_H_
