// Branches between blocks.

#include <utility>
#include <vector>

#include "llvm/ADT/PostOrderIterator.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "verify/replay/ops/compiler.h"
#include "verify/replay/ops/endless.h"

namespace tileproof::replay {
namespace {

struct Jump {
  size_t to;
  Slots operands;
};

struct Stretch {
  Slots arguments;
  Block code = {};
  mlir::Operation* terminator = nullptr;
  // None leaves the region. The first is the one to take, unless the code's
  // first result is among `cases`, which stand for the others.
  std::vector<Jump> jumps = {};
  Indices cases = {};
};

void RunStretches(Frame& frame, const std::vector<Stretch>& stretches,
                  const Deciders& deciders, const Slots& out) {
  const Stretch* stretch = &stretches.front();
  EndlessWatch watch(deciders);
  while (true) {
    watch.Enter(frame, stretch->terminator->getBlock());
    frame.Run(stretch->code);
    frame.op = stretch->terminator;
    if (frame.machine.stopped()) return;
    if (stretch->jumps.empty()) {
      return frame.Set(out, frame.Get(stretch->code.results));
    }
    const Indices& cases = stretch->cases;
    const auto* found =
        cases.empty()
            ? cases.end()
            : llvm::find(cases, frame.Pinned(stretch->code.results[0]));
    const Jump& jump =
        stretch->jumps[found == cases.end() ? 0 : found - cases.begin() + 1];
    stretch = &stretches[jump.to];
    frame.Set(stretch->arguments, frame.Get(jump.operands));
  }
}

Indices CasesOf(mlir::Operation* terminator) {
  if (mlir::isa<mlir::cf::CondBranchOp>(terminator)) return {0};
  Indices cases;
  if (auto op = mlir::dyn_cast<mlir::cf::SwitchOp>(terminator);
      op && op.getCaseValues()) {
    const mlir::DenseIntElementsAttr values = *op.getCaseValues();
    for (const llvm::APInt& value : values)
      cases.push_back(value.getSExtValue());
  }
  return cases;
}

}  // namespace

Slots CompileRegion(Compiler& compiler, mlir::Region& region,
                    size_t result_count) {
  // In this order each value is defined before it is used.
  const auto blocks = llvm::to_vector(
      llvm::ReversePostOrderTraversal<mlir::Block*>(&region.front()));
  if (!llvm::all_of(blocks, [](mlir::Block* block) {
        return mlir::isa<mlir::cf::BranchOp, mlir::cf::CondBranchOp,
                         mlir::cf::SwitchOp, mlir::func::ReturnOp,
                         mlir::scf::YieldOp>(block->back());
      })) {
    compiler.Refuse();
    return Slots(result_count);
  }
  if (blocks.size() == 1) return compiler.CompileOps(*blocks[0]);
  std::vector<Stretch> stretches;
  for (mlir::Block* block : blocks) {
    Stretch& stretch = stretches.emplace_back(
        block->isEntryBlock() ? Slots()
                              : compiler.Define(block->getArguments()));
    stretch.code = compiler.CompileInline(*block);
    stretch.terminator = &block->back();
    stretch.cases = CasesOf(stretch.terminator);
    for (auto [i, next] : llvm::enumerate(block->getSuccessors())) {
      auto branch = mlir::cast<mlir::BranchOpInterface>(stretch.terminator);
      stretch.jumps.push_back(
          {static_cast<size_t>(llvm::find(blocks, next) - blocks.begin()),
           compiler.Use(
               branch.getSuccessorOperands(i).getForwardedOperands())});
    }
  }
  Slots out(result_count);
  for (Slot& slot : out) slot = compiler.Define(mlir::Value());
  compiler.Emit(Effect::kChecks,
                [stretches = std::move(stretches),
                 deciders = Deciders::Of(compiler, blocks), out](Frame& frame) {
                  RunStretches(frame, stretches, deciders, out);
                });
  return out;
}

}  // namespace tileproof::replay
