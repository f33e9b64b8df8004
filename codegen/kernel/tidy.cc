#include "codegen/kernel/tidy.h"

#include <tuple>

#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

namespace tileproof {
namespace {

bool IsArithmetic(mlir::Operation& op) {
  return op.getNumRegions() == 0 && mlir::isMemoryEffectFree(&op);
}

// No division in a kernel is undefined, so all arithmetic may move.
void Hoist(mlir::scf::ForOp loop) {
  if (loop.getNumResults() == 0) return;
  for (mlir::Operation& op :
       llvm::make_early_inc_range(loop.getBody()->without_terminator())) {
    if (IsArithmetic(op) &&
        llvm::all_of(op.getOperands(), [&](mlir::Value operand) {
          return loop.isDefinedOutsideOfLoop(operand);
        })) {
      op.moveBefore(loop);
    }
  }
}

void ShareEqualOps(mlir::Block* block) {
  using Equivalence = mlir::OperationEquivalence;
  llvm::DenseMap<llvm::hash_code, mlir::Operation*> earlier;
  for (mlir::Operation& op : block->without_terminator()) {
    if (!IsArithmetic(op) || llvm::isa<tpk::RangeOp>(op)) continue;
    mlir::Operation*& first = earlier[Equivalence::computeHash(
        &op, Equivalence::directHashValue, Equivalence::ignoreHashValue,
        Equivalence::IgnoreLocations)];
    if (!first) {
      first = &op;
    } else if (Equivalence::isEquivalentTo(first, &op,
                                           Equivalence::IgnoreLocations)) {
      op.replaceAllUsesWith(first);
    }
  }
}

}  // namespace

void TidyKernel(mlir::func::FuncOp kernel) {
  kernel.walk(Hoist);
  kernel.walk<mlir::WalkOrder::PreOrder>(ShareEqualOps);
  mlir::IRRewriter rewriter(kernel.getContext());
  std::ignore = mlir::runRegionDCE(rewriter, kernel->getRegions());
}

}  // namespace tileproof
