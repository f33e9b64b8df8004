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

class Summariser {
 public:
  // Gives what a read of this state sees, or null if that is not known yet.
  using Resolve = absl::FunctionRef<Term(Term read, Facts&, size_t state)>;

  Summariser(Solver& solver, Facts& facts, const LoopNest& loop)
      : solver_(solver),
        loop_(loop),
        steps_(loop.states.size()),
        so_far_(loop.states.size()) {
    for (size_t state = 0; state < loop.states.size(); ++state) {
      elements_.push_back(ElementOf(facts, loop, state));
      if (!elements_.back().step) break;
    }
  }

  std::optional<Terms> Run(Resolve resolve) {
    if (!elements_.empty() && !elements_.back().step) return std::nullopt;
    // One state's step may wait for another's.
    while (absl::c_linear_search(steps_, Term())) {
      const Terms before = steps_;
      for (size_t state = 0; state < steps_.size(); ++state) {
        if (!steps_[state]) steps_[state] = StepAlone(state, resolve);
      }
      if (steps_ == before) return std::nullopt;
    }
    Terms results;
    for (size_t state = 0; state < steps_.size(); ++state) {
      results.push_back(
          ArrayOf(state, FoldElement(solver_, loop_, elements_[state],
                                     steps_[state], Start(state))));
    }
    return results;
  }

  Term ReadInitial(Term read, Facts& here, size_t state) const {
    return here.Simplify(Read(loop_.initial[state], IndexOf(read)));
  }

  // For a loop of one counter: the element as the running iteration starts.
  Term ReadSoFar(Term read, Facts& here, size_t state) {
    if (IsUnwritten(read, here, elements_[state])) {
      return ReadInitial(read, here, state);
    }
    if (!steps_[state]) return {};
    if (!so_far_[state]) {
      const Element& element = elements_[state];
      const Term now = loop_.counters[0];
      const Term earlier = here.graph().Variable();
      so_far_[state] = ArrayOf(
          state, FoldByOwner(solver_, *element.levels.back(), earlier,
                             element.accumulator, now, Start(state),
                             Substitute(steps_[state], {now}, {earlier})));
    }
    return here.Simplify(Read(so_far_[state], IndexOf(read)));
  }

 private:
  static TermSpan IndexOf(Term read) { return read.operands().subspan(1); }

  Term Start(size_t state) const {
    const Element& element = elements_[state];
    return element.levels[0]->Simplify(
        Read(loop_.initial[state], element.index));
  }

  Term ArrayOf(size_t state, Term value) const {
    return Lambda(elements_[state].index, ShapeOf(loop_.initial[state]), value);
  }

  // The step with no read of any state left in it, or null.
  Term StepAlone(size_t state, Resolve resolve) {
    const Element& element = elements_[state];
    bool known = true;
    const Term step = ReplaceStateReads(
        element.step, *element.levels.back(), loop_.states,
        [&](Term read, Facts& here) {
          const size_t other =
              absl::c_find(loop_.states, read[0]) - loop_.states.begin();
          const Term value = known ? resolve(read, here, other) : Term();
          known = bool(value);
          return known ? value : read;
        });
    return known && step && !step.MentionsAny(loop_.states) ? step : Term();
  }

  bool IsUnwritten(Term read, Facts& here, const Element& element) {
    const Term now = loop_.counters[0];
    if (!earlier_) earlier_ = here.graph().Variable();
    Terms variables = element.index;
    Terms values(IndexOf(read).begin(), IndexOf(read).end());
    variables.push_back(now);
    values.push_back(earlier_);
    const Term written = Substitute(
        ChangeCondition(element.step, element.accumulator), variables, values);
    Facts& before = here.With(InRange(earlier_, now));
    // Z3 would only confirm that a plain reduction writes in every iteration.
    return written.IsTrue() ? before.IsKnownEmpty()
                            : solver_.Proves(before, Not(written));
  }

  Solver& solver_;
  const LoopNest& loop_;
  std::vector<Element> elements_;
  Terms steps_;   // Null until StepAlone has given it.
  Terms so_far_;  // Lambdas, made on first use.
  Term earlier_;
};

}  // namespace

std::optional<Terms> SummariseSequential(Solver& solver, Facts& facts,
                                         const LoopNest& loop) {
  Summariser summariser(solver, facts, loop);
  return summariser.Run([&](Term read, Facts& here, size_t state) {
    return summariser.ReadSoFar(read, here, state);
  });
}

std::optional<Terms> SummariseParallel(
    Solver& solver, Facts& facts, const LoopNest& loop,
    absl::FunctionRef<void(Term, Facts&)> report) {
  Summariser summariser(solver, facts, loop);
  return summariser.Run([&](Term read, Facts& here, size_t state) {
    report(read, here);
    return summariser.ReadInitial(read, here, state);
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
