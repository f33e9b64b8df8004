#include "verify/replay/ops/endless.h"

#include "llvm/ADT/SetVector.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace tileproof::replay {
namespace {

// All that `argument` may be set to.
llvm::SmallVector<mlir::Value> Incoming(mlir::BlockArgument argument) {
  mlir::Block* block = argument.getOwner();
  const unsigned number = argument.getArgNumber();
  if (auto loop = mlir::dyn_cast<mlir::scf::WhileOp>(block->getParentOp())) {
    return {block == loop.getAfterBody()
                ? loop.getConditionOp().getArgs()[number]
                : loop.getYieldOp().getOperand(number)};
  }
  llvm::SmallVector<mlir::Value> values;
  for (mlir::BlockOperand& edge : block->getUses()) {
    // Only a block that is never reached ends in anything else.
    if (auto branch =
            mlir::dyn_cast<mlir::BranchOpInterface>(edge.getOwner())) {
      values.push_back(
          branch.getSuccessorOperands(edge.getOperandNumber())[number]);
    }
  }
  return values;
}

}  // namespace

Deciders Deciders::Of(Compiler& compiler, llvm::ArrayRef<mlir::Block*> blocks) {
  const llvm::SmallPtrSet<mlir::Block*, 8> within(blocks.begin(), blocks.end());
  llvm::SetVector<mlir::Value> values;
  for (mlir::Block* block : blocks) {
    if (block->getNumSuccessors() > 1 ||
        mlir::isa<mlir::scf::ConditionOp>(block->back())) {
      values.insert(block->back().getOperand(0));
    }
  }
  Deciders deciders;
  for (size_t i = 0; i < values.size(); ++i) {
    mlir::Value value = values[i];
    if (!value || !within.contains(value.getParentBlock())) continue;
    mlir::Operation* maker = value.getDefiningOp();
    if (maker == nullptr) {
      (mlir::isa<mlir::ShapedType>(value.getType()) ? deciders.shaped
                                                    : deciders.scalars)
          .push_back(compiler.Use(value));
      values.insert_range(Incoming(mlir::cast<mlir::BlockArgument>(value)));
    } else if (maker->getNumRegions() == 0 && mlir::isMemoryEffectFree(maker)) {
      values.insert_range(maker->getOperands());
    } else {
      deciders.unpredictable.insert(maker->getBlock());
    }
  }
  return deciders;
}

bool EndlessWatch::IsAsKept(Frame& frame) const {
  for (auto [slot, kept] : llvm::zip(deciders_.scalars, kept_scalars_)) {
    const Scalar now = frame.scalar(slot);
    if (!now.known() || !kept.scalar.known() || now.bits != kept.scalar.bits ||
        now.error != 0 || kept.scalar.error != 0) {
      return false;
    }
  }
  for (auto [slot, kept] : llvm::zip(deciders_.shaped, kept_shaped_)) {
    if (frame[slot].shaped != kept.shaped) return false;
  }
  return true;
}

void EndlessWatch::Enter(Frame& frame, mlir::Block* block) {
  if (deciders_.unpredictable.contains(block)) {
    kept_block_ = nullptr;
  } else if (block == kept_block_ && IsAsKept(frame)) {
    frame.Undefined("it never ends");
  } else if (++age_ == lifetime_) {
    kept_block_ = block;
    kept_scalars_ = frame.Get(deciders_.scalars);
    kept_shaped_ = frame.Get(deciders_.shaped);
    age_ = 0;
    lifetime_ *= 2;
  }
}

}  // namespace tileproof::replay
