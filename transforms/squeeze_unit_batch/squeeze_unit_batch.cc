#include "transforms/squeeze_unit_batch/squeeze_unit_batch.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/loops.h"
#include "transforms/common/raise_to_matmul.h"
#include "transforms/common/regroup.h"
#include "transforms/common/tidy.h"

namespace tileproof {
namespace {

namespace linalg = ::mlir::linalg;

constexpr int64_t kBatchLoop = 0;

bool HasUnitBatch(linalg::LinalgOp op) {
  return llvm::isa<linalg::BatchMatmulOp, linalg::BatchMatmulTransposeAOp,
                   linalg::BatchMatmulTransposeBOp>(op) &&
         StaticExtents(op)[kBatchLoop] == 1;
}

}  // namespace

mlir::LogicalResult SqueezeUnitBatch(mlir::func::FuncOp function) {
  mlir::IRRewriter rewriter(function.getContext());
  bool changed = false;
  for (linalg::LinalgOp op : LinalgOpsIn(function)) {
    if (!HasUnitBatch(op) || !HasViewableOperands(op)) continue;
    RaiseToMatmul(rewriter,
                  Regroup(rewriter, op, GroupsWithout(op, {kBatchLoop})));
    changed = true;
  }
  if (changed) Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
