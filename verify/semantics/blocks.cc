// Branches between blocks, read as the conditionals and loops that they spell:
// two sides meet again at the first block that both must reach, and a loop is
// left only from its header.

#include <utility>
#include <vector>

#include "llvm/ADT/SmallPtrSet.h"
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "support/status_macros.h"
#include "verify/semantics/control.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {
namespace {

namespace cf = mlir::cf;

using Data = std::vector<Datum>;

absl::StatusOr<Data> Leave(Executor& executor, mlir::Operation& terminator) {
  if (!mlir::isa<mlir::func::ReturnOp, mlir::scf::YieldOp>(terminator)) {
    executor.Blame(&terminator);
    return Unsupported("it has no semantics here");
  }
  return executor.Get(terminator.getOperands());
}

class Blocks {
 public:
  Blocks(Executor& executor, mlir::Region& region)
      : executor_(executor),
        loops_(dominance_.getDomTree(&region)),
        joins_(post_dominance_.getDomTree(&region)) {}

  // The blocks that were run on the way, and are not to be met again.
  using Path = llvm::SmallPtrSet<mlir::Block*, 8>;

  // Gives the arguments with which `stop` is reached; without one, the results.
  absl::StatusOr<Data> Run(mlir::Block* block, Data data, mlir::Block* stop,
                           Path path) {
    while (block != stop) {
      mlir::Operation& last = block->back();
      executor_.Blame(&last);
      if (!path.insert(block).second || executor_.solver().OutOfTime()) {
        return Unstructured();
      }
      if (loops_.isLoopHeader(block)) {
        TP_RETURN_IF_ERROR(RunLoop(*loops_.getLoopFor(block), data, path));
        auto exit = mlir::cast<cf::CondBranchOp>(last);
        data = executor_.Get(exit.getFalseOperands());
        block = exit.getFalseDest();
        continue;
      }
      executor_.Bind(block->getArguments(), std::move(data));
      TP_RETURN_IF_ERROR(executor_.RunBody(*block));
      if (auto jump = mlir::dyn_cast<cf::BranchOp>(last)) {
        data = executor_.Get(jump.getDestOperands());
        block = jump.getDest();
      } else if (mlir::isa<cf::CondBranchOp, cf::SwitchOp>(last)) {
        const auto* node = joins_.getNode(block);
        block = node && node->getIDom() ? node->getIDom()->getBlock() : nullptr;
        if (block == nullptr && stop != nullptr) return Unstructured();
        TP_ASSIGN_OR_RETURN(
            data,
            RunFork(mlir::cast<mlir::BranchOpInterface>(last), 0, block, path));
      } else {
        return stop == nullptr ? Leave(executor_, last) : Unstructured();
      }
    }
    return data;
  }

 private:
  static absl::Status Unstructured() {
    return Unsupported("its branches spell no conditional or counted loop");
  }

  // Takes one of the successors from number `first` on, in the order in which
  // they are tested: a switch's default, which is its first, comes last.
  absl::StatusOr<Data> RunFork(mlir::BranchOpInterface fork, unsigned first,
                               mlir::Block* join, const Path& path) {
    auto cases = mlir::dyn_cast<cf::SwitchOp>(*fork);
    const unsigned count = fork->getNumSuccessors();
    const auto taken = [&] {
      const unsigned number = cases ? (first + 1) % count : first;
      return Run(fork->getSuccessor(number),
                 executor_.Get(
                     fork.getSuccessorOperands(number).getForwardedOperands()),
                 join, path);
    };
    if (first + 1 == count) return taken();
    if (executor_.solver().OutOfTime()) return Unstructured();
    const Term key = executor_.TermOf(fork->getOperand(0));
    const Term condition =
        cases ? executor_.facts().Simplify(Equal(
                    executor_.Integer(key),
                    executor_.graph().Int(cases.getCaseValues()
                                              ->getValues<llvm::APInt>()[first]
                                              .getSExtValue())))
              : executor_.Condition(key);
    return RunEither(executor_, condition, taken,
                     [&] { return RunFork(fork, first + 1, join, path); });
  }

  absl::Status RunLoop(mlir::CFGLoop& loop, const Data& initial,
                       const Path& path) {
    mlir::Block* header = loop.getHeader();
    mlir::Block* latch = loop.getLoopLatch();
    auto test = mlir::dyn_cast<cf::CondBranchOp>(header->back());
    if (!test || latch == nullptr || loop.getExitingBlock() != header ||
        !loop.contains(test.getTrueDest()) ||
        (latch != header && !mlir::isa<cf::BranchOp>(latch->back()))) {
      return Unstructured();
    }
    const auto body = [&] {
      return Run(test.getTrueDest(), executor_.Get(test.getTrueOperands()),
                 header, path);
    };
    return RunWhile(
        executor_,
        {LoopCode(loop.getBlocks()), header, test.getCondition(), body,
         latch == header ? test.getTrueOperands()
                         : latch->back().getOperands()},
        initial);
  }

  Executor& executor_;
  mlir::DominanceInfo dominance_;
  mlir::PostDominanceInfo post_dominance_;
  mlir::CFGLoopInfo loops_;
  const llvm::PostDomTreeBase<mlir::Block>& joins_;
};

}  // namespace

absl::StatusOr<Data> RunRegion(Executor& executor, mlir::Region& region,
                               Data arguments) {
  if (!region.hasOneBlock()) {
    return Blocks(executor, region)
        .Run(&region.front(), std::move(arguments), nullptr, {});
  }
  executor.Bind(region.getArguments(), std::move(arguments));
  TP_RETURN_IF_ERROR(executor.RunBody(region.front()));
  return Leave(executor, region.front().back());
}

}  // namespace tileproof::prover
