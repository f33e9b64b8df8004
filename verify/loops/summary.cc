#include "verify/loops/summary.h"

#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/loops/owner.h"
#include "verify/loops/state_reads.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// What one iteration does to one symbolic element of a carried array.
struct Element {
  Terms index;
  // The facts around each loop of the nest, and last those inside them all.
  std::vector<Facts*> levels;
  Term accumulator;  // The element's value as the iteration starts.
  Term step;
};

Element ElementOf(Facts& facts, const LoopNest& loop, size_t state) {
  Graph& graph = facts.graph();
  const TermSpan shape = ShapeOf(loop.initial[state]);
  Element element;
  element.index = FreshIndex(graph, shape.size());
  element.accumulator = graph.Variable(loop.states[state].sort());
  element.levels = {&facts.With(AllInRange(graph, element.index, shape))};
  for (size_t i = 0; i < loop.counters.size(); ++i) {
    element.levels.push_back(&element.levels.back()->With(
        InRange(loop.counters[i], loop.counts[i])));
  }
  Facts& inside = *element.levels.back();
  element.step = ReplaceStateReads(
      inside.Simplify(Read(loop.steps[state], element.index)), inside,
      loop.states, [&](Term read, Facts& here) {
        const bool own = read[0] == loop.states[state] &&
                         here.Implies(AllEqual(graph, element.index,
                                               read.operands().subspan(1)));
        return own ? element.accumulator : read;
      });
  return element;
}

Term FoldElement(Solver& solver, const LoopNest& loop, const Element& element,
                 Term step, Term initial) {
  Term accumulator = element.accumulator;
  for (size_t i = loop.counters.size(); i-- > 0;) {
    const Term start = i == 0 ? initial : step.graph().Variable(step.sort());
    step = FoldByOwner(solver, *element.levels[i], loop.counters[i],
                       accumulator, loop.counts[i], start, step);
    accumulator = start;
  }
  return step;
}

// `sees_initial` tells whether a read of a state gives its value before the
// loop.
std::optional<Terms> Summarise(
    Solver& solver, Facts& facts, const LoopNest& loop,
    absl::FunctionRef<bool(Term read, Facts&, const Element&)> sees_initial) {
  std::vector<Element> elements;
  elements.reserve(loop.states.size());
  for (size_t state = 0; state < loop.states.size(); ++state) {
    elements.push_back(ElementOf(facts, loop, state));
    if (!elements.back().step) return std::nullopt;
  }
  Terms results;
  for (size_t state = 0; state < loop.states.size(); ++state) {
    const Element& element = elements[state];
    bool independent = true;
    const Term step = ReplaceStateReads(
        element.step, *element.levels.back(), loop.states,
        [&](Term read, Facts& here) {
          const size_t other =
              absl::c_find(loop.states, read[0]) - loop.states.begin();
          independent =
              independent && sees_initial(read, here, elements[other]);
          return here.Simplify(
              Read(loop.initial[other], read.operands().subspan(1)));
        });
    if (!independent || !step || step.MentionsAny(loop.states))
      return std::nullopt;
    const Term before =
        element.levels[0]->Simplify(Read(loop.initial[state], element.index));
    results.push_back(Lambda(element.index, ShapeOf(loop.initial[state]),
                             FoldElement(solver, loop, element, step, before)));
  }
  return results;
}

}  // namespace

std::optional<Terms> SummariseSequential(Solver& solver, Facts& facts,
                                         const LoopNest& loop) {
  const Term now = loop.counters[0];
  const Term earlier = facts.graph().Variable();
  return Summarise(
      solver, facts, loop, [&](Term read, Facts& here, const Element& element) {
        Terms variables = element.index;
        Terms values(read.operands().begin() + 1, read.operands().end());
        variables.push_back(now);
        values.push_back(earlier);
        const Term written =
            Substitute(ChangeCondition(element.step, element.accumulator),
                       variables, values);
        return solver.Proves(here.With(InRange(earlier, now)), Not(written));
      });
}

std::optional<Terms> SummariseParallel(
    Solver& solver, Facts& facts, const LoopNest& loop,
    absl::FunctionRef<void(Term, Facts&)> report) {
  return Summarise(solver, facts, loop,
                   [&](Term read, Facts& here, const Element&) {
                     report(read, here);
                     return true;
                   });
}

Terms KeepAsRecurrence(const LoopNest& loop) {
  const Term recurrence = Recurrence(loop.counters[0], loop.states,
                                     loop.counts[0], loop.initial, loop.steps);
  Terms results;
  for (size_t state = 0; state < loop.states.size(); ++state) {
    results.push_back(
        WithShape(FinalState(recurrence, state), ShapeOf(loop.initial[state])));
  }
  return results;
}

}  // namespace tileproof::prover
