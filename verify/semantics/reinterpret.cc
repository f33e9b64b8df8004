#include "verify/semantics/reinterpret.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/shapes.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

// A window that has the wanted addresses wherever it lies within the buffer.
struct Reading {
  Window window;
  Term in_bounds;
};

// Puts back the dimensions of `shape` that are 1.
Window WithUnitDimensions(Graph& graph, TermSpan shape) {
  Groups groups;
  std::vector<int64_t> pending;
  for (size_t i = 0; i < shape.size(); ++i) {
    pending.push_back(i);
    if (!shape[i].IsConstant(1)) groups.push_back(std::exchange(pending, {}));
  }
  if (!groups.empty()) absl::c_copy(pending, std::back_inserter(groups.back()));
  return Expanded(graph, shape, groups);
}

// A guess at how often a stride goes into a distance: 16n goes once into 17n.
Term StepsIn(Term distance, Term stride, Facts& facts) {
  if (stride.AsConstant() > 0)
    return facts.Simplify(FloorDiv(distance, stride));
  const Term scale =
      facts.graph().Int(std::max<int64_t>(Polynomial(stride).Content(), 1));
  const Term unit = DivideExactly(stride, scale).quotient;
  return facts.Simplify(
      FloorDiv(DivideExactly(distance, unit).quotient, scale));
}

std::optional<Reading> AsSlice(Facts& facts, TermSpan base_shape,
                               const Layout& base, TermSpan shape,
                               const Layout& layout) {
  Graph& graph = facts.graph();
  const size_t rank = base_shape.size();
  const Terms ones(rank, graph.Int(1));
  Slice slice{{}, ones, ones, std::vector<bool>(rank, true)};
  Term rest = layout.offset - base.offset;
  for (size_t i = 0; i < rank; ++i) {
    const Term stride = base.strides[i];
    slice.offsets.push_back(base_shape[i].IsConstant(1)
                                ? graph.Int(0)
                                : StepsIn(rest, stride, facts));
    rest = rest - slice.offsets[i] * stride;
  }
  if (!rest.IsConstant(0)) return std::nullopt;

  std::vector<int64_t> along;  // The base's dimension for each that is not 1.
  for (auto [size, stride] : llvm::zip(shape, layout.strides)) {
    if (size.IsConstant(1)) continue;
    const auto dimensions = llvm::seq<size_t>(rank);
    const auto found = llvm::find_if(dimensions, [&](size_t i) {
      const auto [step, remainder] = DivideExactly(stride, base.strides[i]);
      return slice.dropped[i] && !base_shape[i].IsConstant(1) &&
             remainder.IsConstant(0) && facts.Implies(Positive(step));
    });
    if (found == dimensions.end()) return std::nullopt;
    slice.dropped[*found] = false;
    slice.sizes[*found] = size;
    slice.strides[*found] =
        DivideExactly(stride, base.strides[*found]).quotient;
    along.push_back(*found);
  }
  llvm::SmallVector<int64_t> order;
  for (int64_t own : along) {
    order.push_back(
        absl::c_count_if(along, [&](int64_t other) { return other < own; }));
  }
  const Window sliced = Sliced(graph, slice);
  return Reading{
      Compose(Compose(sliced, Transposed(graph, sliced.shape, order)),
              WithUnitDimensions(graph, shape)),
      LiesWithin(graph, slice, base_shape)};
}

std::optional<Reading> AsRun(Facts& facts, TermSpan base_shape,
                             const Layout& base, TermSpan shape,
                             const Layout& layout) {
  Graph& graph = facts.graph();
  if (!facts.Implies(And(
          AllEqual(graph, base.strides, DenseLayout(graph, base_shape).strides),
          AllEqual(graph, layout.strides,
                   DenseLayout(graph, shape).strides)))) {
    return std::nullopt;
  }
  const Terms all = {Product(graph, base_shape)};
  const Slice run{{layout.offset - base.offset},
                  {Product(graph, shape)},
                  {graph.Int(1)},
                  {false}};
  return Reading{
      Compose(Compose(Reshaped(graph, base_shape, all), Sliced(graph, run)),
              Reshaped(graph, run.sizes, shape)),
      LiesWithin(graph, run, all)};
}

}  // namespace

absl::StatusOr<Window> Reinterpret(Executor& executor, const Buffer& buffer,
                                   TermSpan shape, const Layout& layout) {
  Facts& facts = executor.facts();
  const Terms base_shape = facts.Simplify(ShapeOf(buffer.contents));
  const Layout base{facts.Simplify(buffer.layout.offset),
                    facts.Simplify(buffer.layout.strides)};
  const Term not_empty = AllPositive(facts.graph(), shape);
  std::optional<Reading> first;
  for (const auto read : {AsSlice, AsRun}) {
    std::optional<Reading> reading =
        read(facts, base_shape, base, shape, layout);
    if (reading &&
        executor.solver().Proves(facts.With(not_empty), reading->in_bounds)) {
      return reading->window;
    }
    if (!first) first = std::move(reading);
  }
  // A source that runs past a row's end is defined, so it cannot be assumed
  // away.
  if (!first || executor.role() == Role::kSource) {
    return Unsupported(
        "its addresses are not known to be a slice of its buffer");
  }
  const Executor::Scope where(executor, not_empty);
  executor.Demand(first->in_bounds, "it is a slice of its buffer");
  return first->window;
}

}  // namespace tileproof::prover
