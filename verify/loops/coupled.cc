#include "verify/loops/coupled.h"

#include <functional>

#include "absl/algorithm/container.h"
#include "verify/terms/array.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

Term Boxed(Term value) { return Lambda({}, {}, value); }

bool IsShortAndOfScalars(Term recurrence) {
  const RecurrenceView loop(recurrence);
  return loop.count.AsConstant() &&
         loop.count.value() <= kLongestCoupledUnrolling &&
         absl::c_all_of(loop.initial,
                        [](Term state) { return ShapeOf(state).empty(); });
}

}  // namespace

Terms FoldTogether(Term counter, TermSpan accumulators, Term count,
                   TermSpan initial, TermSpan steps) {
  if (count.IsConstant(1)) {
    Terms results;
    for (Term step : steps) {
      results.push_back(
          Substitute(Substitute(step, {counter}, {counter.graph().Int(0)}),
                     accumulators, initial));
    }
    return results;
  }
  Terms states, values, boxed_initial, boxed_steps;
  for (size_t i = 0; i < accumulators.size(); ++i) {
    states.push_back(counter.graph().Variable(accumulators[i].sort()));
    values.push_back(Read(states[i], {}));
    boxed_initial.push_back(Boxed(initial[i]));
  }
  for (Term step : steps) {
    boxed_steps.push_back(Boxed(Substitute(step, accumulators, values)));
  }
  const Term all =
      Recurrence(counter, states, count, boxed_initial, boxed_steps);
  Terms results;
  for (size_t i = 0; i < accumulators.size(); ++i) {
    const bool is_coupled = absl::c_any_of(accumulators, [&](Term other) {
      return other != accumulators[i] && steps[i].Mentions(other);
    });
    results.push_back(
        is_coupled
            ? Read(FinalState(all, static_cast<int64_t>(i)), {})
            : Fold(counter, accumulators[i], count, initial[i], steps[i]));
  }
  return results;
}

Term UnrollCoupled(Term root) {
  TermMap<Term> done;
  const std::function<Term(Term)> unroll = [&](Term term) {
    if (auto known = done.find(term); known != done.end()) return known->second;
    Term result;
    if (term.Is(Kind::kFinalState) && IsShortAndOfScalars(term[0])) {
      const RecurrenceView loop(term[0]);
      Terms values(loop.initial.begin(), loop.initial.end());
      for (int64_t i = 0; i < loop.count.value(); ++i) {
        const Terms before = values;
        for (size_t j = 0; j < values.size(); ++j) {
          values[j] = Substitute(
              Substitute(loop.steps[j], {loop.counter}, {term.graph().Int(i)}),
              loop.states, before);
        }
      }
      result = unroll(values[term.value()]);
    } else {
      result = MapOperands(term, unroll);
    }
    return done[term] = result;
  };
  return unroll(root);
}

}  // namespace tileproof::prover
