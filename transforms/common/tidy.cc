#include "transforms/common/tidy.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/CSE.h"

namespace tileproof {

void EraseDeadOps(mlir::func::FuncOp function) {
  // A walk of the region would take its own ops forwards.
  function->walk<mlir::WalkOrder::PostOrder, mlir::ReverseIterator>(
      [&](mlir::Operation* op) {
        if (op != function && mlir::isOpTriviallyDead(op)) op->erase();
      });
}

void Tidy(mlir::func::FuncOp function) {
  EraseDeadOps(function);
  mlir::IRRewriter rewriter(function.getContext());
  mlir::DominanceInfo dominance(function);
  mlir::eliminateCommonSubExpressions(rewriter, dominance, function);
}

}  // namespace tileproof
