// The bufferization dialect.

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

#include <map>
#include <utility>

#include "support/status_macros.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/shapes.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace bufferization = mlir::bufferization;

// Gives the op a buffer of any layout that its type permits and its contents
// fit.
void BindBuffer(Executor& executor, mlir::Operation* op, Buffer buffer) {
  const auto type = mlir::cast<mlir::MemRefType>(op->getResult(0).getType());
  const TermSpan shape = ShapeOf(buffer.contents);
  RequireShape(executor, shape, type);
  buffer.layout = ArbitraryLayout(executor, type, shape);
  if (!type.getLayout().isIdentity()) {
    executor.Demand(Not(Collision(shape, buffer.layout, /*for_certain=*/false)),
                    "its layout has room for each element");
  }
  executor.Bind(op->getResult(0), Allocate(executor, std::move(buffer)));
}

absl::Status RunToBuffer(Executor& executor, bufferization::ToBufferOp op) {
  BindBuffer(executor, op,
             {.contents = executor.TermOf(op.getTensor()), .read_only = true});
  return absl::OkStatus();
}

// A clone may or may not share its operand's memory, so neither is written
// again.
absl::Status RunClone(Executor& executor, bufferization::CloneOp op) {
  const View view = executor.ViewOf(op.getInput());
  TouchAll(executor, view, /*writes=*/false);
  executor.buffers().Edit(view.buffer).read_only = true;
  BindBuffer(executor, op,
             {.contents = Contents(executor, view),
              .storage = Buffer::Storage::kHeap,
              .read_only = true,
              .clone_of = executor.buffers()[view.buffer].IsCallers()
                              ? std::optional(view.buffer)
                              : std::nullopt});
  return absl::OkStatus();
}

absl::Status RunToTensor(Executor& executor, bufferization::ToTensorOp op) {
  const View view = executor.ViewOf(op.getBuffer());
  Buffer& buffer = executor.buffers().Edit(view.buffer);
  if (op.getWritable() && buffer.IsCallers()) {
    return Unsupported(
        "what it lets bufferization write to an argument or a global has no "
        "semantics here");
  }
  buffer.read_only = buffer.backs_tensor = true;
  TouchAll(executor, view, /*writes=*/false);
  executor.Bind(op, Contents(executor, view));
  // Bufferization may now leave anything there. A source may be taken to leave
  // it as it is.
  if (op.getWritable() && executor.role() == Role::kTarget) {
    buffer.contents = Splat(executor.graph().Poison(buffer.contents.sort()),
                            ShapeOf(buffer.contents));
  }
  return absl::OkStatus();
}

// Frees each buffer that is owned and not retained, once, and tells which of
// the retained ones are owned.
absl::Status RunDealloc(Executor& executor, bufferization::DeallocOp op) {
  Graph& graph = executor.graph();
  std::map<size_t, Term> owned;
  std::map<size_t, View> freed;
  for (auto [memref, flag] : llvm::zip(op.getMemrefs(), op.getConditions())) {
    const Term condition = executor.Condition(executor.TermOf(flag));
    const View view = executor.ViewOf(memref);
    if (condition.IsFalse()) continue;
    // Only for these is it known which other memrefs they alias.
    if (executor.buffers()[view.buffer].storage != Buffer::Storage::kHeap) {
      return Unsupported("it frees memory that this function does not own");
    }
    Term& any = owned.try_emplace(view.buffer, condition).first->second;
    any = Or(any, condition);
    freed.try_emplace(view.buffer, view).first->second.is_allocation &=
        view.is_allocation;
  }
  for (auto [memref, result] : llvm::zip(op.getRetained(), op.getResults())) {
    const size_t buffer = executor.ViewOf(memref).buffer;
    executor.Bind(result,
                  FromCondition(owned.contains(buffer) ? owned.at(buffer)
                                                       : graph.Bool(false)));
    freed.erase(buffer);
  }
  for (const auto& [buffer, view] : freed) {
    TP_RETURN_IF_ERROR(Free(executor, view, owned.at(buffer)));
  }
  return absl::OkStatus();
}

Term AllocTensor(Executor& executor, bufferization::AllocTensorOp op) {
  if (op.getCopy()) return executor.TermOf(op.getCopy());
  return Uninitialised(executor, op.getType(), op.getDynamicSizes());
}

absl::Status RunMaterialize(Executor& executor,
                            bufferization::MaterializeInDestinationOp op) {
  const Term array = executor.TermOf(op.getSource());
  if (!op.getResult())
    return CopyInto(executor, array, executor.ViewOf(op.getDest()));
  executor.Require(
      AllEqual(executor.graph(), ShapeOf(array), executor.Shape(op.getDest())),
      "its operands' shapes agree");
  executor.Bind(op.getResult(), array);
  return absl::OkStatus();
}

}  // namespace

void AddBufferizationOps(OpTable& table) {
  table.Add(RunToBuffer);
  table.Add(RunClone);
  table.Add(RunToTensor);
  table.Add(RunDealloc);
  table.Add(AllocTensor);
  table.Add(RunMaterialize);
}

}  // namespace tileproof::prover
