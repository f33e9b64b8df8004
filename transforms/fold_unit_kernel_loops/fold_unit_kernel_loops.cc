#include "transforms/fold_unit_kernel_loops/fold_unit_kernel_loops.h"

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/loops.h"
#include "transforms/common/regroup.h"
#include "transforms/common/tidy.h"

namespace tileproof {
namespace {

using ::mlir::linalg::LinalgOp;

// A kernel loop is a reduction that shares an index with another term.
bool IsKernelLoop(LinalgOp op, int64_t loop) {
  auto slides = [&](mlir::AffineExpr index) {
    return index.isFunctionOfDim(loop) &&
           !llvm::isa<mlir::AffineDimExpr>(index);
  };
  return IsReduction(op, loop) &&
         llvm::any_of(op.getIndexingMapsArray(), [&](mlir::AffineMap map) {
           return llvm::any_of(map.getResults(), slides);
         });
}

Integers UnitKernelLoops(LinalgOp op) {
  Integers loops;
  for (auto [loop, extent] : llvm::enumerate(StaticExtents(op))) {
    if (extent == 1 && IsKernelLoop(op, loop)) loops.push_back(loop);
  }
  return loops;
}

}  // namespace

mlir::LogicalResult FoldUnitKernelLoops(mlir::func::FuncOp function) {
  mlir::IRRewriter rewriter(function.getContext());
  bool changed = false;
  for (LinalgOp op : LinalgOpsIn(function)) {
    const Integers loops = UnitKernelLoops(op);
    if (loops.empty() || !HasViewableOperands(op) || !HasPlainInits(op)) {
      continue;
    }
    Regroup(rewriter, op, GroupsWithout(op, loops));
    changed = true;
  }
  if (changed) Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
