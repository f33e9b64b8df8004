// The ops of IREE that are left once verify/iree has opened a function, and has
// made its dispatch tensors and bindings into memrefs.

#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "ir/iree/ops.h"
#include "support/status_macros.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/shapes.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

template <typename Op>
absl::Status RunHint(Executor& executor, Op op) {
  executor.Bind(op->getResults(), executor.Get(op->getOperands()));
  return absl::OkStatus();
}

// That a signed `value` of this width meets the bounds when read as unsigned.
absl::StatusOr<Term> Meets(Term value, int width, iree::UnsignedBounds bounds) {
  constexpr uint64_t kLargest = (uint64_t{1} << 63) - 2;
  Graph& graph = value.graph();
  const bool has_top = bounds.greatest < llvm::maxUIntN(width);
  if (bounds.least > kLargest || bounds.divisor > kLargest ||
      (has_top && bounds.greatest > kLargest &&
       bounds.greatest != std::numeric_limits<int64_t>::max())) {
    return Unsupported("its bounds are too large");
  }
  const auto number = [&](uint64_t n) {
    return graph.Int(static_cast<int64_t>(n));
  };
  const auto divides = [&](Term x) {
    return IsZero(bounds.divisor == 0 ? x : Mod(x, number(bounds.divisor)));
  };
  const auto within = [&](Term x) {
    return All(graph, {LessEqual(number(bounds.least), x), divides(x),
                       bounds.greatest <= kLargest
                           ? LessEqual(x, number(bounds.greatest))
                           : graph.Bool(true)});
  };
  if (bounds.greatest <= static_cast<uint64_t>(llvm::maxIntN(width))) {
    return within(value);
  }
  if (bounds.least == 0 && !has_top && std::has_single_bit(bounds.divisor) &&
      bounds.divisor <= llvm::maxUIntN(width)) {
    return divides(value);
  }
  if (width <= 60) return within(Mod(value, number(uint64_t{1} << width)));
  if (width < 64) return Unsupported("its width has no semantics here");
  if (bounds.divisor == 0) return within(value);
  // A negative value is 2^64 more, which is past `least`.
  const Term wrap = number((0 - bounds.divisor) % bounds.divisor);
  return Or(within(value), And(Not(NonNegative(value)), divides(value + wrap)));
}

absl::Status RunAssume(Executor& executor, iree::AssumeIntOp op) {
  const Terms values = executor.Indices(mlir::ValueRange(op.getInputs()));
  Terms rows;
  for (const auto& row : op.Rows()) {
    Terms met;
    for (auto [value, type, bounds] :
         llvm::zip(values, op->getOperandTypes(), row)) {
      TP_ASSIGN_OR_RETURN(met.emplace_back(),
                          Meets(value, SortOf(type).width, bounds));
    }
    rows.push_back(All(executor.graph(), met));
  }
  executor.Require(Any(executor.graph(), rows), "what it assumes holds");
  return RunHint(executor, op);
}

Term Ordinal(Executor& executor, iree::WorkloadOrdinalOp op) {
  if (op.getEntry()) {
    executor.Require(
        Equal(executor.Index(op.getEntry()), executor.Index(op.getInput())),
        "it is that entry of the workload");
  }
  return executor.TermOf(op.getInput());
}

Terms DeclaredShape(Executor& executor, mlir::Value shaped,
                    mlir::ValueRange dims) {
  return FillDynamic(executor.graph(),
                     iree::ShapedTypeOf(shaped.getType()).getShape(),
                     executor.Indices(dims));
}

void RequireDeclared(Executor& executor, mlir::Value shaped, TermSpan shape) {
  executor.Require(AllEqual(executor.graph(), executor.Shape(shaped), shape),
                   "its operand has the sizes that it declares");
}

template <typename Op>
Datum Tie(Executor& executor, Op op) {
  RequireDeclared(executor, op.getSource(),
                  DeclaredShape(executor, op.getResult(), op.getDims()));
  return executor.Get(op.getSource());
}

Term Reshape(Executor& executor, iree::TensorReshapeOp op) {
  Graph& graph = executor.graph();
  RequireDeclared(executor, op.getSource(),
                  DeclaredShape(executor, op.getSource(), op.getSourceDims()));
  const Terms shape = NewShape(executor, op.getType(), op.getDims());
  const Terms old = executor.Shape(op.getSource());
  executor.Require(Equal(Product(graph, old), Product(graph, shape)),
                   "its sizes multiply to the operand's");
  return Extract(executor.TermOf(op.getSource()), Reshaped(graph, old, shape));
}

// The part of `whole` that has these offsets and sizes.
Window Box(Executor& executor, mlir::Value whole, mlir::ValueRange offsets,
           const Terms& sizes) {
  Graph& graph = executor.graph();
  const Slice slice{executor.Indices(offsets), sizes,
                    Terms(sizes.size(), graph.Int(1)),
                    std::vector<bool>(sizes.size())};
  executor.RequireWhere(AllPositive(graph, sizes),
                        LiesWithin(graph, slice, executor.Shape(whole)),
                        "the slice is in bounds");
  return Sliced(graph, slice);
}

Term TensorSlice(Executor& executor, iree::TensorSliceOp op) {
  RequireDeclared(executor, op.getSource(),
                  DeclaredShape(executor, op.getSource(), op.getSourceDims()));
  const Terms shape = NewShape(executor, op.getType(), op.getDims());
  executor.Require(AllEqual(executor.graph(), shape,
                            executor.Indices(mlir::ValueRange(op.getSizes()))),
                   "its result has the slice's sizes");
  return Extract(executor.TermOf(op.getSource()),
                 Box(executor, op.getSource(), op.getOffsets(), shape));
}

Term TensorUpdate(Executor& executor, iree::TensorUpdateOp op) {
  RequireDeclared(executor, op.getPart(),
                  DeclaredShape(executor, op.getPart(), op.getPartDims()));
  RequireDeclared(executor, op.getTarget(),
                  DeclaredShape(executor, op.getTarget(), op.getDims()));
  return Insert(executor.TermOf(op.getPart()), executor.TermOf(op.getTarget()),
                Box(executor, op.getTarget(), op.getOffsets(),
                    executor.Shape(op.getPart())));
}

// The binding is a dense memref that starts at the op's offset.
absl::Status RunSubspan(Executor& executor, iree::BindingSubspanOp op) {
  Graph& graph = executor.graph();
  View view = executor.ViewOf(op.getBinding());
  const Terms whole = executor.Shape(op.getBinding());
  const Terms shape = NewShape(
      executor, mlir::cast<mlir::ShapedType>(op.getType()), op.getDims());
  const auto holds = [&](Term condition) {
    return executor.facts().Implies(condition) ||
           executor.solver().Proves(executor.facts(), condition);
  };
  if (whole.size() != shape.size() || !holds(AllEqual(graph, whole, shape))) {
    if (!holds(Equal(Product(graph, whole), Product(graph, shape)))) {
      return Unsupported(
          "it is not known to span as many elements as the source's does");
    }
    view.window = Compose(view.window, Reshaped(graph, whole, shape));
    view.layout = DenseLayout(graph, shape);
  }
  executor.Bind(op.getResult(), view);
  return absl::OkStatus();
}

template <typename Op>
View SliceView(Executor& executor, Op op) {
  RequireDeclared(executor, op.getMemory(),
                  DeclaredShape(executor, op.getMemory(), op.getDims()));
  const View whole = executor.ViewOf(op.getMemory());
  const Slice slice = SliceOf(executor, op, op.getDroppedDims(),
                              executor.Shape(op.getMemory()));
  return View{
      whole.buffer, Compose(whole.window, Sliced(executor.graph(), slice)), {}};
}

Term ReadAll(Executor& executor, const View& view, mlir::Type type) {
  RequireShape(executor, view.window.shape, type);
  TouchAll(executor, view, /*writes=*/false);
  return Contents(executor, view);
}

absl::Status RunLoad(Executor& executor, iree::DispatchLoadOp op) {
  const View view = SliceView(executor, op);
  executor.Bind(op.getResult(), ReadAll(executor, view, op.getType()));
  return absl::OkStatus();
}

absl::Status RunStore(Executor& executor, iree::DispatchStoreOp op) {
  const View view = SliceView(executor, op);
  return CopyInto(executor, executor.TermOf(op.getValue()), view);
}

Term LoadFromBuffer(Executor& executor, iree::LoadFromBufferOp op) {
  return ReadAll(executor, executor.ViewOf(op.getBuffer()), op.getType());
}

absl::Status RunStoreToBuffer(Executor& executor, iree::StoreToBufferOp op) {
  return CopyInto(executor, executor.TermOf(op.getValue()),
                  executor.ViewOf(op.getBuffer()));
}

}  // namespace

void AddIreeOps(OpTable& table) {
  table.Add(RunHint<iree::OptimizationBarrierOp>);
  table.Add(RunHint<iree::ToLayoutOp>);
  table.Add(RunAssume);
  table.Add(Ordinal);
  table.Add(Tie<iree::TieShapeOp>);
  table.Add(Tie<iree::TensorImportOp>);
  table.Add(Tie<iree::TensorExportOp>);
  table.Add(Reshape);
  table.Add(TensorSlice);
  table.Add(TensorUpdate);
  table.Add(RunSubspan);
  table.Add(RunLoad);
  table.Add(RunStore);
  table.Add(LoadFromBuffer);
  table.Add(RunStoreToBuffer);
}

}  // namespace tileproof::prover
