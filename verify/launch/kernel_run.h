// What each value of a kernel is, in any workgroup and iteration: a term in the
// loops' counters and in the place within its tile. Terms are made on demand,
// as a value may come from a later op of an earlier iteration.

#ifndef TILEPROOF_VERIFY_LAUNCH_KERNEL_RUN_H_
#define TILEPROOF_VERIFY_LAUNCH_KERNEL_RUN_H_

#include <cstdint>
#include <map>
#include <vector>

#include "ir/kernel/tpk_ops.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "verify/launch/domain.h"
#include "verify/launch/inquiry.h"
#include "verify/launch/memory.h"
#include "verify/launch/shared_memory.h"
#include "verify/semantics/executor.h"

namespace tileproof::launch {

struct Pointer {
  const Memory* memory = nullptr;
  Term position;
};

// What the launcher gives one kernel.
struct KernelCall {
  Domain grid;
  Terms workgroup_id;
  // The integers that are a float argument's bits, and that float.
  const prover::TermMap<Term>* floats;
  llvm::DenseMap<mlir::Value, Term> scalars = decltype(scalars)();
  llvm::DenseMap<mlir::Value, Pointer> pointers = decltype(pointers)();
};

class KernelRun {
 public:
  struct Loop {
    Term counter;  // From 0, in ones.
    Term count;
    Term variable;  // The induction variable, as an integer.
    // For each carried value, an array that stands for it in this iteration.
    Terms states;
  };

  // Where each active element of a global access lies.
  struct Access {
    const Memory* memory;
    Term mask;
    Domain domain;
    Term base;
    Term offset;
    Term position;
  };

  KernelRun(Inquiry& inquiry, KernelCall call);

  // Whether every op has a meaning here. Nothing else may be asked otherwise.
  bool Understands(mlir::Operation* kernel);

  Inquiry& inquiry() { return inquiry_; }
  const Domain& grid() const { return call_.grid; }
  SharedMemory& shared_memory() { return shared_memory_; }

  // Poison where it is not known.
  Term Element(mlir::Value value);
  // Of values that steer the kernel: it is a doubt if they depend on data.
  Term Integer(mlir::Value value);
  Term Condition(mlir::Value value);

  Terms PlaceIn(mlir::Value tile);
  // `term`, which is an element of some tile, at another place.
  Term AtPlace(TermSpan place, Term term) const;
  const Domain& DomainOf(mlir::Block* block);
  // Every place of `tile`, each time that `block` runs.
  Domain DomainOf(mlir::Block* block, mlir::Value tile);
  const Loop& LoopOf(mlir::scf::ForOp loop);
  Access AccessOf(tpk::AccessOpInterface access);

  // What a term of the loop's body was in another iteration.
  Term InIteration(mlir::scf::ForOp loop, Term iteration, Term term);
  // Ite(first, in_first, later), or `later` if it says the same where `first`
  // holds, as it does when a prologue repeats the loop's own ops.
  static Term FirstOrLater(Term first, Term in_first, Term later, Facts& facts);

 private:
  void Enter(mlir::Block* block);
  Term Steering(mlir::Value value);
  Term Translate(mlir::Value value);
  Term OfOp(mlir::OpResult result);
  Term OfElementwise(mlir::Operation* op);
  Term OfJoin(tpk::JoinOp join);
  Term OfLoad(tpk::BufferLoadOp load);
  Term OfProduct(tpk::MmaOp mma);
  Term OfReduction(tpk::ReduceOp reduce);
  Term OfCarried(mlir::scf::ForOp loop, int number);
  Term OfLoopResult(mlir::scf::ForOp loop, int number);
  Term ElementAt(mlir::Value tile, TermSpan place);

  Inquiry& inquiry_;
  Graph& graph_;
  KernelCall call_;
  prover::Executor scalar_semantics_;
  SharedMemory shared_memory_;
  Terms place_;
  llvm::DenseMap<mlir::Value, Term> elements_;
  llvm::DenseSet<mlir::Block*> entered_;
  std::map<mlir::Block*, Domain> domains_;
  std::map<mlir::Operation*, Loop> loops_;
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_KERNEL_RUN_H_
