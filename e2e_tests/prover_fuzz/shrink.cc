#include "e2e_tests/prover_fuzz/shrink.h"

#include <utility>
#include <vector>

#include "e2e_tests/prover_fuzz/isolate.h"
#include "e2e_tests/prover_fuzz/modules.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace tileproof::fuzz {
namespace {

using mlir::Operation;

constexpr int kMostTrials = 150;

// Each edit is tried with each number until it says that there are no more.
enum class Edited { kYes, kNo, kNoMore };
using Edit = Edited (*)(mlir::ModuleOp, mlir::ModuleOp, size_t number);

Edited DropResult(mlir::ModuleOp source, mlir::ModuleOp target, size_t number) {
  if (number >= Entry(source).getNumResults()) return Edited::kNoMore;
  for (mlir::func::FuncOp function : {Entry(source), Entry(target)}) {
    function.walk(
        [&](mlir::func::ReturnOp exit) { exit->eraseOperand(number); });
    if (failed(function.eraseResult(number))) return Edited::kNo;
  }
  return Edited::kYes;
}

Edited DropArgument(mlir::ModuleOp source, mlir::ModuleOp target,
                    size_t number) {
  if (number >= Entry(source).getNumArguments()) return Edited::kNoMore;
  for (mlir::func::FuncOp function : {Entry(source), Entry(target)}) {
    if (!function.getArgument(number).use_empty() ||
        failed(function.eraseArgument(number))) {
      return Edited::kNo;
    }
  }
  return Edited::kYes;
}

// Puts other values for its results: its operands if it can.
bool Bypass(Operation* op) {
  if (op->hasTrait<mlir::OpTrait::IsTerminator>()) return false;
  for (mlir::Value result : op->getResults()) {
    std::vector<mlir::Value> others = ValuesAbove(op, result.getType());
    std::ranges::stable_partition(others, [&](mlir::Value own) {
      return llvm::is_contained(op->getOperands(), own);
    });
    if (!others.empty()) result.replaceAllUsesWith(others[0]);
  }
  if (!op->use_empty()) return false;
  op->erase();
  return true;
}

// Makes its one result a new argument.
bool Cut(Operation* op) {
  auto function = op->getParentOfType<mlir::func::FuncOp>();
  const unsigned last = function.getNumArguments();
  if (op->getNumResults() != 1 || op->getNumOperands() == 0 ||
      mlir::isa<mlir::VectorType>(op->getResultTypes()[0]) ||
      failed(function.insertArgument(last, op->getResultTypes()[0], {},
                                     op->getLoc()))) {
    return false;
  }
  op->getResult(0).replaceAllUsesWith(function.getArgument(last));
  op->erase();
  return true;
}

// The op of `others` that is as many places from the first of its name.
Operation* Counterpart(const std::vector<Operation*>& ops, size_t number,
                       std::vector<Operation*> others) {
  const auto is_alike = [&](Operation* op) {
    return op->getName() == ops[number]->getName();
  };
  const size_t rank =
      std::count_if(ops.begin(), ops.begin() + number, is_alike);
  std::erase_if(others, std::not_fn(is_alike));
  return rank < others.size() ? others[rank] : nullptr;
}

template <bool (*kChange)(Operation*)>
Edited InBoth(mlir::ModuleOp source, mlir::ModuleOp target, size_t number) {
  const std::vector<Operation*> ops = VisibleOps(source);
  if (number >= ops.size()) return Edited::kNoMore;
  Operation* other = Counterpart(ops, number, VisibleOps(target));
  return other && other->getResultTypes() == ops[number]->getResultTypes() &&
                 !other->hasTrait<mlir::OpTrait::ConstantLike>() &&
                 kChange(ops[number]) && kChange(other)
             ? Edited::kYes
             : Edited::kNo;
}

void Sweep(mlir::ModuleOp module) {
  const std::vector<Operation*> ops = VisibleOps(module);
  for (Operation* op : llvm::reverse(ops)) {
    if (mlir::isOpTriviallyDead(op) &&
        op->getParentOp()->getName().getStringRef() != "vector.mask")
      op->erase();
  }
}

Edited DropDeadOps(mlir::ModuleOp, mlir::ModuleOp, size_t number) {
  return number == 0 ? Edited::kYes : Edited::kNoMore;
}

// An edit that leaves nonsense may crash MLIR's verifier.
Edited TryEdit(Edit edit, size_t number, Pair& pair) {
  const Isolated edited =
      Isolate(1, absl::Seconds(1), [&](int64_t, const Send& send) {
        const Module source = Parse(pair.source), target = Parse(pair.target);
        const Edited result = edit(*source, *target, number);
        if (result == Edited::kNoMore) return send("");
        if (result == Edited::kNo) return;
        Sweep(*source);
        Sweep(*target);
        if (failed(mlir::verify(*source)) || failed(mlir::verify(*target)))
          return;
        send(Pair{Print(*source), Print(*target), pair.allow, pair.recipe}
                 .Encode());
      })[0];
  if (edited.messages.empty()) return Edited::kNo;
  if (edited.messages[0].empty()) return Edited::kNoMore;
  if (edited.messages[0] == pair.Encode()) return Edited::kNo;
  pair = Pair::Decode(edited.messages[0]);
  return Edited::kYes;
}

}  // namespace

Pair Shrink(Pair pair, const std::function<bool(const Pair&)>& holds) {
  Context();
  int trials = 0;
  for (Edit edit : {Edit(DropDeadOps), Edit(DropResult), Edit(InBoth<Bypass>),
                    Edit(InBoth<Cut>), Edit(DropArgument)}) {
    for (size_t number = 0; trials < kMostTrials;) {
      Pair smaller = pair;
      const Edited edited = TryEdit(edit, number, smaller);
      if (edited == Edited::kNoMore) break;
      if (edited == Edited::kYes && (++trials, holds(smaller))) {
        pair = std::move(smaller);
      } else {
        ++number;
      }
    }
  }
  return pair;
}

}  // namespace tileproof::fuzz
