#include "transforms/fuse_transposes/fuse_transposes.h"

#include "ir/tp_attributes.h"
#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/loops.h"
#include "transforms/common/regroup.h"
#include "transforms/common/tidy.h"

namespace tileproof {
namespace {

using ::mlir::AffineMap;
using ::mlir::linalg::LinalgOp;

// The op that made `tensor`, if it only transposes or broadcasts its input. One
// that the user configured is left to run as configured.
LinalgOp RearrangerOf(mlir::Value tensor) {
  auto op = tensor.getDefiningOp<LinalgOp>();
  if (!op || !op.hasPureTensorSemantics() || !op.isSingleInputOutput() ||
      op.isScalar(op.getDpsInputOperand(0)) || !op.isAllParallelLoops() ||
      tp::GetLoweringConfig(op) || !op.hasOnlyProjectedPermutations()) {
    return nullptr;
  }
  mlir::Block& body = *op.getBlock();
  const bool copies = llvm::hasSingleElement(body) &&
                      body.front().getOperand(0) == body.getArgument(0);
  return copies && op.getIndexingMapsArray()[1].isPermutation() ? op : nullptr;
}

// Has `op` read through the op that made its `input`, and returns what `op`
// has become. Null if it cannot.
LinalgOp FuseInput(mlir::RewriterBase& rewriter, LinalgOp op, int64_t input) {
  LinalgOp producer = RearrangerOf(op->getOperand(input));
  if (!producer) return nullptr;
  const llvm::SmallVector<AffineMap> moves = producer.getIndexingMapsArray();
  llvm::SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps[input] =
      moves[0].compose(mlir::inversePermutation(moves[1])).compose(maps[input]);
  // Some operand must still give each loop its extent.
  if (!mlir::inversePermutation(
          mlir::concatAffineMaps(maps, op.getContext()))) {
    return nullptr;
  }
  mlir::linalg::GenericOp generic = Generalize(rewriter, op);
  generic.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  generic.setOperand(input, producer->getOperand(0));
  return generic;
}

}  // namespace

mlir::LogicalResult FuseTransposes(mlir::func::FuncOp function) {
  mlir::IRRewriter rewriter(function.getContext());
  bool changed = false;
  for (LinalgOp op : LinalgOpsIn(function)) {
    // A generic's body has an argument for each operand, which not every named
    // op's has.
    if (op.getBlock()->getNumArguments() != op->getNumOperands()) continue;
    for (int64_t input = 0; input < op.getNumDpsInputs(); ++input) {
      while (LinalgOp fused = FuseInput(rewriter, op, input)) {
        op = fused;
        changed = true;
      }
    }
  }
  if (changed) Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
