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

// Each step with the other accumulators replaced by their folds up to the
// running trip, as SummariseSequential gives them. Null for those in a cycle.
Terms StepsAlone(Term counter, TermSpan accumulators, TermSpan initial,
                 TermSpan steps) {
  Terms alone(steps.size());
  Terms known, so_far;
  for (size_t round = 0; round < steps.size(); ++round) {
    for (size_t i = 0; i < steps.size(); ++i) {
      if (alone[i]) continue;
      const Term step = Substitute(steps[i], known, so_far);
      if (absl::c_any_of(accumulators, [&](Term other) {
            return other != accumulators[i] && step.Mentions(other);
          })) {
        continue;
      }
      alone[i] = step;
      const Term earlier = counter.graph().Variable();
      const Term total = counter.graph().Variable(step.sort());
      known.push_back(accumulators[i]);
      so_far.push_back(
          Fold(earlier, total, counter, initial[i],
               Substitute(step, {counter, accumulators[i]}, {earlier, total})));
    }
  }
  return alone;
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
  Terms results = StepsAlone(counter, accumulators, initial, steps);
  for (size_t i = 0; i < accumulators.size(); ++i) {
    results[i] =
        results[i]
            ? Fold(counter, accumulators[i], count, initial[i], results[i])
            : Read(FinalState(all, static_cast<int64_t>(i)), {});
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
