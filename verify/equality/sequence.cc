#include "verify/equality/sequence.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

std::optional<Placement> PlaceLoop(const Step& loop, Facts& facts) {
  const Term zero = facts.graph().Int(0);
  const Term range = InRange(loop.counter, loop.count);
  Facts& inside = facts.With(range);
  std::optional<Placement> trip = Place(loop.body, inside);
  if (!trip) return std::nullopt;

  Term stride = trip->length;
  Term length = Max(loop.count, zero) * stride;
  if (stride.Mentions(loop.counter)) {
    Facts& before_last = inside.With(Less(loop.counter + 1, loop.count));
    stride = Substitute(before_last.Simplify(stride), {loop.counter}, {zero});
    if (!before_last.Implies(Equal(trip->length, stride))) return std::nullopt;
    const Term last = loop.count - 1;
    length = Ite(
        Positive(loop.count),
        last * stride + Substitute(trip->length, {loop.counter}, {last}), zero);
  }
  for (PlacedAction& placed : trip->actions) {
    placed.ranges.insert(placed.ranges.begin(), range);
    placed.position = placed.position + loop.counter * stride;
  }
  trip->length = facts.Simplify(length);
  return trip;
}

bool Mentions(const Sequence& sequence, Term variable) {
  return absl::c_any_of(sequence, [&](const Step& step) {
    return (step.action ? step.action : step.count).Mentions(variable) ||
           Mentions(step.body, variable);
  });
}

std::optional<Step> Joined(const Step& outer, Facts& facts) {
  if (outer.body.size() != 1 || outer.body[0].action) return std::nullopt;
  const Step& inner = outer.body[0];
  const Step any{outer.counter};
  const std::optional<Placement> placed =
      PlaceLoop({{},
                 outer.counter,
                 outer.count,
                 {Step{{}, inner.counter, inner.count, {any}}}},
                facts);
  if (!placed) return std::nullopt;
  const Term position = facts.graph().Variable();
  Sequence body =
      Substitute(inner.body, inner.counter,
                 position - placed->actions[0].position + inner.counter);
  if (Mentions(body, outer.counter)) return std::nullopt;
  return Step{{}, position, placed->length, std::move(body)};
}

std::optional<Sequence> Pad(const Sequence& sequence, Term idle, Term guard,
                            const Terms& counters, Facts& facts) {
  Sequence padded;
  for (const Step& step : sequence) {
    if (step.action) {
      padded.push_back({Ite(guard, step.action, idle)});
      continue;
    }
    Term count = step.count;
    Term inner_guard = guard;
    if (count.MentionsAny(counters)) {
      const Terms zeros(counters.size(), facts.graph().Int(0));
      const Term one = facts.graph().Int(1);
      count = facts.Implies(LessEqual(count, one))
                  ? one
                  : facts.Simplify(Substitute(count, counters, zeros));
      if (count.MentionsAny(counters) ||
          !facts.With(guard).Implies(LessEqual(step.count, count))) {
        return std::nullopt;
      }
      inner_guard = And(guard, Less(step.counter, step.count));
    }
    Terms inner_counters = counters;
    inner_counters.push_back(step.counter);
    std::optional<Sequence> body =
        Pad(step.body, idle, inner_guard, inner_counters,
            facts.With(InRange(step.counter, count)));
    if (!body) return std::nullopt;
    padded.push_back({{}, step.counter, count, *std::move(body)});
  }
  return padded;
}

}  // namespace

Step Guarded(Term condition, Sequence body) {
  Graph& graph = condition.graph();
  return {{},
          graph.Variable(),
          Ite(condition, graph.Int(1), graph.Int(0)),
          std::move(body)};
}

std::optional<Placement> Place(const Sequence& sequence, Facts& facts) {
  Placement all{{}, facts.graph().Int(0)};
  for (const Step& step : sequence) {
    if (step.action) {
      all.actions.push_back({step.action, {}, all.length});
      all.length = all.length + 1;
      continue;
    }
    std::optional<Placement> loop = PlaceLoop(step, facts);
    if (!loop) return std::nullopt;
    for (PlacedAction& placed : loop->actions) {
      placed.position = placed.position + all.length;
      all.actions.push_back(std::move(placed));
    }
    all.length = all.length + loop->length;
  }
  return all;
}

Facts& NestedAction::Inside(Facts& facts) const {
  Facts* inside = &facts;
  for (size_t i = 0; i < counters.size(); ++i) {
    inside = &inside->With(InRange(counters[i], counts[i]));
  }
  return *inside;
}

std::vector<NestedAction> ActionsOf(const Sequence& sequence) {
  std::vector<NestedAction> actions;
  for (const Step& step : sequence) {
    if (step.action) actions.push_back({step.action});
    for (NestedAction& inner : ActionsOf(step.body)) {
      inner.counters.insert(inner.counters.begin(), step.counter);
      inner.counts.insert(inner.counts.begin(), step.count);
      actions.push_back(std::move(inner));
    }
  }
  return actions;
}

Sequence Untiled(const Sequence& sequence, Facts& facts) {
  Sequence untiled = sequence;
  for (Step& step : untiled) {
    if (step.action) continue;
    step.body =
        Untiled(step.body, facts.With(InRange(step.counter, step.count)));
    if (std::optional<Step> joined = Joined(step, facts))
      step = *std::move(joined);
  }
  return untiled;
}

Sequence Substitute(const Sequence& sequence, Term variable, Term value) {
  Sequence result = sequence;
  for (Step& step : result) {
    Term& term = step.action ? step.action : step.count;
    term = Substitute(term, {variable}, {value});
    step.body = Substitute(step.body, variable, value);
  }
  return result;
}

std::optional<Sequence> Rectangular(const Sequence& sequence, Term idle,
                                    Facts& facts) {
  return Pad(sequence, idle, facts.graph().Bool(true), {}, facts);
}

}  // namespace tileproof::prover
