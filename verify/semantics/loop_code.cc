#include "verify/semantics/loop_code.h"

#include <set>
#include <vector>

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace tileproof::prover {

LoopCode::LoopCode(mlir::Operation* op) : ops_{op} {
  for (mlir::Region& region : op->getRegions()) {
    for (mlir::Block& block : region) blocks_.push_back(&block);
  }
}

LoopCode::LoopCode(llvm::ArrayRef<mlir::Block*> blocks) : blocks_(blocks) {
  for (mlir::Block* block : blocks) {
    for (mlir::Operation& op : *block) ops_.push_back(&op);
  }
}

bool LoopCode::Defines(mlir::Value value) const {
  for (mlir::Block* block = value.getParentBlock(); block != nullptr;
       block = block->getParentOp()->getBlock()) {
    if (llvm::is_contained(blocks_, block)) return true;
    if (block->getParent() == nullptr) break;
  }
  return false;
}

// The memref that `view` is made from, as far back as the loop reaches.
mlir::Value LoopCode::RootOf(mlir::Value view) const {
  while (Defines(view)) {
    mlir::Value base;
    if (auto derived = view.getDefiningOp<mlir::ViewLikeOpInterface>()) {
      base = derived.getViewSource();
    } else if (auto transposed =
                   view.getDefiningOp<mlir::memref::TransposeOp>()) {
      base = transposed.getIn();
    } else if (auto carrier = view.getDefiningOp<mlir::scf::ForOp>()) {
      base = carrier.getTiedLoopInit(mlir::cast<mlir::OpResult>(view))->get();
    } else if (auto argument = mlir::dyn_cast<mlir::BlockArgument>(view)) {
      auto owner =
          mlir::dyn_cast<mlir::scf::ForOp>(argument.getOwner()->getParentOp());
      if (mlir::OpOperand* init =
              owner ? owner.getTiedLoopInit(argument) : nullptr)
        base = init->get();
    }
    if (!base) break;
    view = base;
  }
  return view;
}

std::vector<size_t> LoopCode::WrittenBuffers(Executor& executor) const {
  if (executor.buffers().size() == 0) return {};
  std::set<size_t> written;
  bool writes_any = false;
  const auto note = [&](mlir::Operation* op) {
    for (mlir::Value operand : op->getOperands()) {
      if (!mlir::isa<mlir::MemRefType>(operand.getType()) ||
          (mlir::isa<mlir::MemoryEffectOpInterface>(op) &&
           !mlir::hasEffect<mlir::MemoryEffects::Write>(op, operand))) {
        continue;
      }
      mlir::Value root = RootOf(operand);
      if (!Defines(root)) {
        for (const Alternative& one : AlternativesOf(executor.Get(root))) {
          written.insert(one.view.buffer);
        }
      } else if (!mlir::isa_and_present<mlir::memref::AllocOp,
                                        mlir::memref::AllocaOp>(
                     root.getDefiningOp())) {
        writes_any = true;
      }
    }
  };
  for (mlir::Operation* op : ops_) op->walk(note);
  if (!writes_any) return {written.begin(), written.end()};
  const auto all = llvm::seq(executor.buffers().size());
  return {all.begin(), all.end()};
}

}  // namespace tileproof::prover
