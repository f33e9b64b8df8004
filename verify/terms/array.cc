#include "verify/terms/array.h"

#include <cstdint>
#include <initializer_list>
#include <utility>

#include "absl/algorithm/container.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

Terms Concatenate(std::initializer_list<TermSpan> parts) {
  Terms all;
  for (TermSpan part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Term Apply(Term lambda, TermSpan index) {
  const LambdaView view(lambda);
  return Substitute(view.element, view.index, index);
}

}  // namespace

LambdaView::LambdaView(Term lambda)
    : index(lambda.operands().first(lambda.node().binds)),
      shape(lambda.operands().subspan(index.size(), index.size())),
      element(lambda.operands().back()) {}

Term Lambda(TermSpan index, TermSpan shape, Term element) {
  return element.graph().Intern(
      {.kind = Kind::kLambda,
       .sort = element.sort(),
       .operands = Concatenate({index, shape, {element}}),
       .binds = static_cast<uint32_t>(index.size())});
}

Terms FreshIndex(Graph& graph, size_t rank) {
  Terms index(rank);
  for (Term& variable : index) variable = graph.Variable();
  return index;
}

Term Tabulate(Graph& graph, TermSpan shape,
              absl::FunctionRef<Term(TermSpan)> element) {
  const Terms variables = FreshIndex(graph, shape.size());
  Terms index = variables;
  for (size_t i = 0; i < shape.size(); ++i) {
    if (shape[i].IsConstant(1)) index[i] = graph.Int(0);
  }
  return Lambda(variables, shape, element(index));
}

Term WithShape(Term array, TermSpan shape) {
  return Tabulate(array.graph(), shape,
                  [&](TermSpan index) { return Read(array, index); });
}

Term Input(Graph& graph, Sort sort, int argument) {
  return graph.Intern({.kind = Kind::kInput, .sort = sort, .value = argument});
}

Term Table(Graph& graph, Sort sort, absl::Span<const int64_t> bits) {
  return graph.Intern({.kind = Kind::kTable,
                       .sort = sort,
                       .numbers = {bits.begin(), bits.end()}});
}

Term Read(Term array, TermSpan index) {
  Graph& graph = array.graph();
  if (array.Is(Kind::kLambda) && array.node().weight < Graph::kHeavy) {
    return Apply(array, index);
  }
  if (array.Is(Kind::kTable) && index[0].AsConstant() >= 0 &&
      std::cmp_less(index[0].value(), array.numbers().size())) {
    return graph.Constant(array.sort(), array.numbers()[index[0].value()]);
  }
  return graph.Intern({.kind = Kind::kRead,
                       .sort = array.sort(),
                       .operands = Concatenate({{array}, index})});
}

bool IsExpandable(Term term) {
  return term.Is(Kind::kRead) && term[0].Is(Kind::kLambda);
}

Term Expand(Term read) { return Apply(read[0], read.operands().subspan(1)); }

Term Fold(Term counter, Term accumulator, Term count, Term initial, Term step) {
  Graph& graph = counter.graph();
  if (step == accumulator || (count.AsConstant() && count.value() <= 0)) {
    return initial;
  }
  if (initial.Is(Kind::kPoison) &&
      Substitute(step, {accumulator}, {initial}) == initial) {
    return initial;
  }
  if (count.IsConstant(1)) {
    return Substitute(step, {counter, accumulator}, {graph.Int(0), initial});
  }
  return graph.Intern({.kind = Kind::kFold,
                       .sort = initial.sort(),
                       .operands = {counter, accumulator, count, initial, step},
                       .binds = 2});
}

Term FoldOver(TermSpan counters, TermSpan counts, TermSpan kept,
              Term accumulator, Term initial, Term step) {
  for (size_t i = counters.size(); i-- > 0;) {
    if (absl::c_linear_search(kept, counters[i])) continue;
    const Term outer = step.graph().Variable(step.sort());
    step = Fold(counters[i], std::exchange(accumulator, outer), counts[i],
                outer, step);
  }
  return Substitute(step, {accumulator}, {initial});
}

RecurrenceView::RecurrenceView(Term recurrence)
    : counter(recurrence[0]),
      states(recurrence.operands().subspan(1, recurrence.node().binds - 1)),
      count(recurrence[states.size() + 1]),
      initial(recurrence.operands().subspan(states.size() + 2, states.size())),
      steps(recurrence.operands().last(states.size())) {}

Term Recurrence(Term counter, TermSpan states, Term count, TermSpan initial,
                TermSpan steps) {
  return counter.graph().Intern(
      {.kind = Kind::kRecurrence,
       .sort = states[0].sort(),
       .operands = Concatenate({{counter}, states, {count}, initial, steps}),
       .binds = static_cast<uint32_t>(states.size() + 1)});
}

Term FinalState(Term recurrence, int64_t state) {
  return recurrence.graph().Intern(
      {.kind = Kind::kFinalState,
       .sort = RecurrenceView(recurrence).states[state].sort(),
       .value = state,
       .operands = {recurrence}});
}

}  // namespace tileproof::prover
