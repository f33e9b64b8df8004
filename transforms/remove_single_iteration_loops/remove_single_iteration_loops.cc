#include "transforms/remove_single_iteration_loops/remove_single_iteration_loops.h"

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "transforms/common/tidy.h"

namespace tileproof {
namespace {

using ::mlir::Value;
using ::mlir::scf::ForOp;
using Bounds = ::mlir::ValueBoundsConstraintSet;

// Upstream bounds a minimum only from above, so each of its terms is asked.
bool IsBelow(Value start, Value end) {
  auto minimum = end.getDefiningOp<mlir::affine::AffineMinOp>();
  if (!minimum) return Bounds::compare(start, Bounds::LT, end);
  const mlir::AffineMap terms = minimum.getMap();
  return llvm::all_of(llvm::seq(terms.getNumResults()), [&](unsigned term) {
    return Bounds::compare(
        start, Bounds::LT,
        Bounds::Variable(terms.getSubMap({term}), minimum.getOperands()));
  });
}

// The ranges of the enclosing loops come from their own bounds, never from a
// configuration, so no interchange can confuse them.
bool RunsOnce(ForOp loop) {
  if (!loop.getInductionVar().getType().isIndex()) return false;
  mlir::Builder builder(loop.getContext());
  const Bounds::Variable second(
      mlir::AffineMap::get(
          0, 2,
          builder.getAffineSymbolExpr(0) + builder.getAffineSymbolExpr(1)),
      mlir::ValueRange{loop.getLowerBound(), loop.getStep()});
  return Bounds::compare(loop.getUpperBound(), Bounds::LE, second) &&
         IsBelow(loop.getLowerBound(), loop.getUpperBound());
}

void ReplaceByBody(mlir::RewriterBase& rewriter, ForOp loop) {
  llvm::SmallVector<Value> arguments = {loop.getLowerBound()};
  llvm::append_range(arguments, loop.getInitArgs());
  mlir::Operation* yield = loop.getBody()->getTerminator();
  rewriter.inlineBlockBefore(loop.getBody(), loop, arguments);
  rewriter.replaceOp(loop, yield->getOperands());
  rewriter.eraseOp(yield);
}

}  // namespace

mlir::LogicalResult RemoveSingleIterationLoops(mlir::func::FuncOp function) {
  llvm::SmallVector<ForOp> loops;
  function.walk([&](ForOp loop) {
    if (RunsOnce(loop)) loops.push_back(loop);
  });
  mlir::IRRewriter rewriter(function.getContext());
  for (ForOp loop : loops) ReplaceByBody(rewriter, loop);
  if (!loops.empty()) Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
