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
  Term rows_in_bounds;  // The same, but for the outermost dimension.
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
Term StepsIn(Term distance, Term stride) {
  if (stride.AsConstant() > 0) return FloorDiv(distance, stride);
  const Term scale =
      stride.graph().Int(std::max<int64_t>(Polynomial(stride).Content(), 1));
  const Term unit = DivideExactly(stride, scale).quotient;
  return FloorDiv(DivideExactly(distance, unit).quotient, scale);
}

Term AddressOf(const Layout& layout, TermSpan index) {
  Term address = layout.offset;
  for (auto [position, stride] : llvm::zip(index, layout.strides)) {
    address = address + position * stride;
  }
  return address;
}

// The index that has this address, or else one that is out of bounds. That may
// also be so for an address that has an index.
Terms GuessIndex(Term address, TermSpan shape, const Layout& layout) {
  Graph& graph = address.graph();
  // A constant stride would take what belongs to the others.
  std::vector<size_t> order(shape.size());
  absl::c_iota(order, 0);
  absl::c_stable_sort(order, [&](size_t a, size_t b) {
    return layout.strides[a].AsConstant().value_or(INT64_MAX) >
           layout.strides[b].AsConstant().value_or(INT64_MAX);
  });
  Terms index(shape.size(), graph.Int(0));
  Term rest = address - layout.offset;
  for (size_t i : order) {
    if (shape[i].IsConstant(1)) continue;
    index[i] = StepsIn(rest, layout.strides[i]);
    rest = rest - index[i] * layout.strides[i];
  }
  index[0] = Ite(IsZero(rest), index[0], graph.Int(-1));
  return index;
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
    slice.offsets.push_back(base_shape[i].IsConstant(1) ||
                                    facts.Implies(InRange(rest, stride))
                                ? graph.Int(0)
                                : facts.Simplify(StepsIn(rest, stride)));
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
  Slice row = slice;
  if (rank > 0) {
    row.offsets[0] = graph.Int(0);
    row.sizes[0] = graph.Int(1);
  }
  return Reading{
      Compose(Compose(sliced, Transposed(graph, sliced.shape, order)),
              WithUnitDimensions(graph, shape)),
      LiesWithin(graph, slice, base_shape), LiesWithin(graph, row, base_shape)};
}

// A slice, with some of its dimensions split as expand_shape does it.
std::optional<Reading> AsExpandedSlice(Facts& facts, TermSpan base_shape,
                                       const Layout& base, TermSpan shape,
                                       const Layout& layout) {
  Graph& graph = facts.graph();
  Groups groups;
  Layout joined{layout.offset, {}};
  for (size_t i = 0; i < shape.size(); ++i) {
    const Term stride = layout.strides[i];
    if (groups.empty() || (!shape[i].IsConstant(1) &&
                           joined.strides.back() != stride * shape[i])) {
      groups.emplace_back();
      joined.strides.push_back(stride);
    }
    groups.back().push_back(i);
    if (!shape[i].IsConstant(1)) joined.strides.back() = stride;
  }
  if (groups.size() == shape.size()) return std::nullopt;
  std::optional<Reading> reading = AsSlice(
      facts, base_shape, base, Collapsed(graph, shape, groups).shape, joined);
  if (reading) {
    reading->window = Compose(reading->window, Expanded(graph, shape, groups));
  }
  return reading;
}

// Rows with gaps between them, on a buffer of one dimension.
std::optional<Reading> AsRows(Facts& facts, TermSpan base_shape,
                              const Layout& base, TermSpan shape,
                              const Layout& layout) {
  Graph& graph = facts.graph();
  const size_t rank = shape.size();
  if (base_shape.size() != 1 || rank < 2) return std::nullopt;
  Terms padded = {shape[0]};
  Terms last = {shape[0] - 1};
  for (size_t i = 1; i < rank; ++i) {
    const auto [room, rest] =
        DivideExactly(layout.strides[i - 1], layout.strides[i]);
    if (!rest.IsConstant(0) || !facts.Implies(LessEqual(shape[i], room))) {
      return std::nullopt;
    }
    padded.push_back(room);
    last.push_back(shape[i] - 1);
  }
  std::optional<Reading> reading =
      AsSlice(facts, base_shape, base, {Linearize(graph, last, padded) + 1},
              {layout.offset, {layout.strides.back()}});
  if (!reading) return std::nullopt;
  const Window rows = Reshaped(graph, {Product(graph, padded)}, padded);
  reading->window =
      Compose(Compose(reading->window, rows), PartAt(graph, padded, {}, shape));
  return reading;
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
      LiesWithin(graph, run, all), graph.Bool(true)};
}

// Finds each element from its address. `slice`, if there is one, tells the
// other way round where it lies within the buffer.
Window ByAddresses(const Terms& base_shape, const Layout& base, bool is_dense,
                   TermSpan shape, const Layout& layout,
                   const std::optional<Reading>& slice) {
  Graph& graph = base.offset.graph();
  Window window{.shape = {shape.begin(), shape.end()},
                .to_base = {},
                .from_base = {},
                .may_stray = true,
                .guesses = !is_dense};
  window.to_base = [=](TermSpan index) {
    const Term address = AddressOf(layout, index);
    return is_dense ? Delinearize(address - base.offset, base_shape)
                    : GuessIndex(address, base_shape, base);
  };
  if (shape.size() == 1 && layout.strides[0].IsConstant(1)) {
    window.from_base = [=, size = shape[0]](TermSpan element) {
      const Term position = AddressOf(base, element) - layout.offset;
      return Preimage{InRange(position, size), {position}};
    };
  } else if (slice) {
    window.from_base = slice->window.from_base;
    // What leaves a dense buffer's outermost dimension is no element at all.
    window.distinct =
        Implies(And(AllPositive(graph, shape), AllPositive(graph, base_shape)),
                is_dense ? slice->rows_in_bounds : slice->in_bounds);
  } else {
    window.from_base = [&graph, rank = shape.size()](TermSpan) {
      return Preimage{graph.Bool(false), Terms(rank, graph.Int(0))};
    };
    window.distinct = graph.Bool(false);
  }
  return window;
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
  for (const auto read : {AsSlice, AsRun, AsExpandedSlice, AsRows}) {
    std::optional<Reading> reading =
        read(facts.With(not_empty), base_shape, base, shape, layout);
    if (reading &&
        executor.solver().Proves(facts.With(not_empty), reading->in_bounds)) {
      return reading->window;
    }
    if (!first) first = std::move(reading);
  }
  // A source that runs past a row's end is defined, so that cannot be assumed
  // away. A view of fewer dimensions may be meant to.
  if (first && executor.role() == Role::kTarget &&
      !executor.follows_addresses() &&
      (shape.size() != 1 || base_shape.size() == 1 || IsDense(buffer, facts))) {
    const Executor::Scope where(executor, not_empty);
    executor.Demand(first->in_bounds, "it is a slice of its buffer");
    return first->window;
  }
  if (base_shape.empty()) {
    return Unsupported("it reaches beyond a buffer of one element");
  }
  executor.FollowAddresses();
  return ByAddresses(base_shape, base, IsDense(buffer, facts), shape, layout,
                     first);
}

}  // namespace tileproof::prover
