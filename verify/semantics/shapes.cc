#include "verify/semantics/shapes.h"

#include <optional>

#include "mlir/IR/BuiltinTypes.h"
#include "support/status_macros.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {

Term LiesWithin(Graph& graph, const Slice& slice, TermSpan base_shape) {
  Terms bounds;
  for (size_t i = 0; i < base_shape.size(); ++i) {
    const Term last =
        slice.offsets[i] + (slice.sizes[i] - 1) * slice.strides[i];
    bounds.push_back(NonNegative(slice.offsets[i]));
    bounds.push_back(Less(last, base_shape[i]));
    if (slice.ascends) continue;
    bounds.push_back(NonNegative(last));
    bounds.push_back(Less(slice.offsets[i], base_shape[i]));
  }
  return All(graph, bounds);
}

Slice SliceOf(Executor& executor, mlir::OffsetSizeAndStrideOpInterface op,
              const llvm::SmallBitVector& dropped, TermSpan base_shape) {
  Graph& graph = executor.graph();
  Slice slice{executor.Indices(op.getMixedOffsets()),
              executor.Indices(op.getMixedSizes()),
              executor.Indices(op.getMixedStrides()),
              {}};
  slice.ascends = executor.facts().Implies(AllPositive(graph, slice.strides));
  for (size_t i = 0; i < base_shape.size(); ++i)
    slice.dropped.push_back(dropped[i]);
  executor.Require(AllNonNegative(graph, slice.sizes),
                   "its sizes are not negative");
  executor.RequireWhere(AllPositive(graph, slice.sizes),
                        LiesWithin(graph, slice, base_shape),
                        "the slice is in bounds");
  return slice;
}

absl::Status VouchDistinct(Executor& executor, const Window& window) {
  if (!window.distinct) return absl::OkStatus();
  return executor.Vouch(window.distinct, "it writes no element twice");
}

absl::StatusOr<Window> InsertionWindow(Executor& executor,
                                       mlir::OffsetSizeAndStrideOpInterface op,
                                       mlir::Value part, TermSpan base_shape) {
  const auto dropped = mlir::computeRankReductionMask(
      op.getStaticSizes(),
      mlir::cast<mlir::ShapedType>(part.getType()).getShape(),
      /*matchDynamic=*/false);
  if (!dropped) return Unsupported("its sizes do not show which it drops");
  llvm::SmallBitVector mask(base_shape.size());
  for (unsigned dimension : *dropped) mask.set(dimension);
  Window window =
      Sliced(executor.graph(), SliceOf(executor, op, mask, base_shape));
  TP_RETURN_IF_ERROR(VouchDistinct(executor, window));
  executor.Require(
      AllEqual(executor.graph(), window.shape, executor.Shape(part)),
      "what it inserts has the slice's sizes");
  return window;
}

Groups GroupsOf(llvm::ArrayRef<mlir::ReassociationIndices> reassociation) {
  Groups groups;
  for (const auto& group : reassociation) {
    groups.emplace_back(group.begin(), group.end());
  }
  return groups;
}

Window ExpansionWindow(Executor& executor, TermSpan base_shape,
                       const Groups& groups, TermSpan shape) {
  Graph& graph = executor.graph();
  executor.Require(AllNonNegative(graph, shape), "its sizes are not negative");
  executor.Require(
      And(AllEqual(graph, Collapsed(graph, shape, groups).shape, base_shape),
          groups.empty()
              ? AllEqual(graph, shape, Terms(shape.size(), graph.Int(1)))
              : graph.Bool(true)),
      "its sizes multiply to the operand's");
  return Expanded(graph, shape, groups);
}

Terms NewShape(Executor& executor, mlir::ShapedType type,
               mlir::ValueRange dynamic_sizes) {
  Terms shape = FillDynamic(executor.graph(), type.getShape(),
                            executor.Indices(dynamic_sizes));
  executor.Require(AllNonNegative(executor.graph(), shape),
                   "its sizes are not negative");
  return shape;
}

Term Uninitialised(Executor& executor, mlir::ShapedType type,
                   mlir::ValueRange dynamic_sizes) {
  return Splat(executor.graph().Poison(SortOf(type)),
               NewShape(executor, type, dynamic_sizes));
}

Term ArrayOfValues(Executor& executor, mlir::ShapedType type,
                   mlir::ValueRange values) {
  Graph& graph = executor.graph();
  const Terms shape = Constants(graph, type.getShape());
  return Tabulate(graph, shape, [&](TermSpan index) {
    const Term position = Linearize(graph, index, shape);
    Term element = graph.Poison(SortOf(type));
    for (auto [i, value] : llvm::enumerate(values)) {
      const Term here =
          i == 0 ? graph.Bool(true) : Equal(position, graph.Int(i));
      element = Ite(here, executor.TermOf(value), element);
    }
    return element;
  });
}

void RequireShape(Executor& executor, TermSpan shape, mlir::Type type) {
  executor.Require(MatchesStatic(executor.graph(), shape,
                                 mlir::cast<mlir::ShapedType>(type).getShape()),
                   "its sizes are those of its type");
}

void RequireInBounds(Executor& executor, TermSpan index, TermSpan shape) {
  executor.Require(AllInRange(executor.graph(), index, shape),
                   "the access is in bounds");
}

Term Pick(TermSpan sizes, Term which) {
  Graph& graph = which.graph();
  Term size = graph.Int(0);
  for (size_t i = 0; i < sizes.size(); ++i) {
    size = Ite(Equal(which, graph.Int(i)), sizes[i], size);
  }
  return size;
}

Term SizeAlong(Executor& executor, mlir::Value shaped, mlir::Value dimension) {
  Graph& graph = executor.graph();
  const Terms shape = executor.Shape(shaped);
  const Term which = executor.Index(dimension);
  executor.Require(InRange(which, graph.Int(shape.size())),
                   "the dimension exists");
  return FromInt(Sort::Index(), Pick(shape, which));
}

Window PartAt(Graph& graph, TermSpan base_shape, Terms offsets,
              TermSpan shape) {
  const size_t dropped = base_shape.size() - shape.size();
  offsets.resize(base_shape.size(), graph.Int(0));
  Slice slice{offsets, Terms(dropped, graph.Int(1)),
              Terms(base_shape.size(), graph.Int(1)),
              std::vector<bool>(dropped, true)};
  llvm::append_range(slice.sizes, shape);
  slice.dropped.resize(base_shape.size(), false);
  return Sliced(graph, slice);
}

}  // namespace tileproof::prover
