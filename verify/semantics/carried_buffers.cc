#include "verify/semantics/carried_buffers.h"

#include <variant>

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "support/status_macros.h"
#include "verify/semantics/memory.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {
namespace {

namespace memref = mlir::memref;

// Whether `user`, and each user of a view that it gives, is over before `last`.
// A pointer outlasts it.
bool IsOverBefore(mlir::Operation* user, mlir::Operation* last) {
  mlir::Operation* place = last->getBlock()->findAncestorOpInBlock(*user);
  if (place == nullptr || !place->isBeforeInBlock(last) ||
      user->hasTrait<mlir::OpTrait::IsTerminator>() ||
      mlir::isa<memref::ExtractAlignedPointerAsIndexOp>(user)) {
    return false;
  }
  return llvm::all_of(user->getResults(), [&](mlir::Value result) {
    return !mlir::isa<mlir::BaseMemRefType>(result.getType()) ||
           llvm::all_of(result.getUsers(), [&](mlir::Operation* next) {
             return IsOverBefore(next, last);
           });
  });
}

// Whether `use` takes over a whole allocation that nothing else can reach.
bool TakesOver(mlir::OpOperand& use) {
  mlir::Value value = use.get();
  mlir::Operation* taker = use.getOwner();
  if (value.getParentBlock() != taker->getBlock()) return false;
  for (mlir::OpOperand& other : value.getUses()) {
    if (&other != &use && !IsOverBefore(other.getOwner(), taker)) return false;
  }
  if (auto cast = value.getDefiningOp<memref::CastOp>())
    return TakesOver(cast.getSourceMutable());
  auto argument = mlir::dyn_cast<mlir::BlockArgument>(value);
  auto loop = mlir::dyn_cast<mlir::scf::ForOp>(
      argument ? taker->getParentOp() : value.getDefiningOp());
  if (!loop) return value.getDefiningOp<memref::AllocOp>() != nullptr;
  // Such a loop ends with the buffer that it began with, or has no semantics.
  return TakesOver(
      argument ? *loop.getTiedLoopInit(argument)
               : *loop.getTiedLoopInit(mlir::cast<mlir::OpResult>(value)));
}

}  // namespace

absl::StatusOr<std::vector<Datum>> RunTripInPlace(
    Executor& executor, mlir::Block& block, std::vector<Datum> arguments) {
  const size_t older_buffers = executor.buffers().size();
  TP_ASSIGN_OR_RETURN(std::vector<Datum> yielded,
                      executor.RunBlock(block, arguments));
  auto loop = mlir::dyn_cast<mlir::scf::ForOp>(block.getParentOp());
  for (size_t i = 0; loop && i < yielded.size(); ++i) {
    const View* made = std::get_if<View>(&yielded[i]);
    if (made == nullptr || made->buffer < older_buffers) continue;
    const View kept = std::get<View>(arguments[i + 1]);
    const Buffer& buffer = executor.buffers()[made->buffer];
    if (buffer.freed || buffer.read_only ||
        !TakesOver(loop.getInitArgsMutable()[i]) ||
        !TakesOver(block.back().getOpOperand(i)) ||
        !executor.facts().Implies(AllEqual(executor.graph(), made->window.shape,
                                           kept.window.shape))) {
      continue;
    }
    TP_RETURN_IF_ERROR(Replace(executor, kept, Contents(executor, *made)));
    yielded[i] = kept;
  }
  return yielded;
}

}  // namespace tileproof::prover
