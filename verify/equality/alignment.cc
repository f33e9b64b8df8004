#include "verify/equality/alignment.h"

#include <optional>

#include "absl/algorithm/container.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

bool ExcessIsIdle(Matcher& matcher, const Placement& longer, bool is_source,
                  Term length, const Idleness& idle, Facts& facts) {
  if (facts.Implies(LessEqual(longer.length, length))) return true;
  return absl::c_all_of(longer.actions, [&](const PlacedAction& placed) {
    const Term beyond = LessEqual(length, placed.position);
    return Wherever(
        matcher, facts.WithEach(placed.ranges), beyond, [&](Facts& here) {
          return IsIdle(matcher, placed.action, is_source, idle, here);
        });
  });
}

bool PlacementsAlign(Matcher& matcher, const Placement& source,
                     const Placement& target, const Idleness& idle,
                     Facts& facts) {
  for (const PlacedAction& before : source.actions) {
    for (const PlacedAction& after : target.actions) {
      if (matcher.gave_up()) return false;
      const Term meet = Equal(before.position, after.position);
      if (meet.IsFalse()) continue;
      if (!Wherever(matcher,
                    facts.WithEach(before.ranges).WithEach(after.ranges), meet,
                    [&](Facts& here) {
                      return matcher.Refines(before.action, after.action, here);
                    })) {
        return false;
      }
    }
  }
  return ExcessIsIdle(matcher, source, true, target.length, idle, facts) &&
         ExcessIsIdle(matcher, target, false, source.length, idle, facts);
}

std::optional<Placement> PlaceOrPad(const Sequence& sequence, Term idle,
                                    Facts& facts) {
  if (std::optional<Placement> placed = Place(sequence, facts)) return placed;
  const std::optional<Sequence> padded = Rectangular(sequence, idle, facts);
  return padded ? Place(*padded, facts) : std::nullopt;
}

bool AlignByPosition(Matcher& matcher, const Sequence& source,
                     const Sequence& target, const Idleness& idle,
                     Facts& facts) {
  const std::optional<Placement> before = PlaceOrPad(source, idle.exact, facts);
  const std::optional<Placement> after = PlaceOrPad(target, idle.exact, facts);
  return before && after && matcher.Attempt([&] {
    return PlacementsAlign(matcher, *before, *after, idle, facts);
  });
}

bool IsNest(const Sequence& sequence) {
  return sequence.size() == 1 && sequence[0].body.size() == 1 &&
         !sequence[0].body[0].action;
}

bool IdleFrom(Matcher& matcher, const Step& loop, bool is_source, Term first,
              const Idleness& idle, Facts& facts) {
  return absl::c_all_of(ActionsOf({loop}), [&](const NestedAction& nested) {
    return Wherever(matcher, nested.Inside(facts),
                    LessEqual(first, loop.counter), [&](Facts& here) {
                      return IsIdle(matcher, nested.action, is_source, idle,
                                    here);
                    });
  });
}

// Outer loops are compared trip by trip, which keeps products of sizes out of
// the positions, and lets each trip end in padding of its own.
bool AlignByLoop(Matcher& matcher, const Sequence& source,
                 const Sequence& target, const Idleness& idle, Facts& facts) {
  if (!IsNest(source) || !IsNest(target)) return false;
  const Step& before = source[0];
  const Step& after = target[0];
  const Term zero = facts.graph().Int(0);
  const bool source_fits =
      facts.Implies(LessEqual(before.count, Max(after.count, zero)));
  const bool target_fits =
      facts.Implies(LessEqual(after.count, Max(before.count, zero)));
  const auto excess_is_idle = [&] {
    return source_fits
               ? IdleFrom(matcher, after, false, before.count, idle, facts)
               : IdleFrom(matcher, before, true, after.count, idle, facts);
  };
  return (source_fits || target_fits) &&
         ((source_fits && target_fits) || matcher.Guess(excess_is_idle)) &&
         SequencesAlign(
             matcher, before.body,
             Substitute(after.body, after.counter, before.counter),
             idle.anywhere ? idle : Idleness{idle.exact},
             facts.With(InRange(before.counter,
                                source_fits ? before.count : after.count)));
}

}  // namespace

bool IsIdle(Matcher& matcher, Term action, bool is_source, const Idleness& idle,
            Facts& facts) {
  const auto is = [&](Term other) {
    return is_source ? matcher.Refines(action, other, facts)
                     : matcher.Refines(other, action, facts);
  };
  return is(idle.exact) ||
         (idle.plus_zero && is(idle.plus_zero) && idle.zero_is_harmless());
}

bool Wherever(Matcher& matcher, Facts& facts, Term condition,
              absl::FunctionRef<bool(Facts&)> check) {
  return facts.Implies(Not(condition)) || matcher.Attempt([&] {
    return check(facts.With(condition)) ||
           matcher.Proves(facts, Not(condition));
  });
}

bool SequencesAlign(Matcher& matcher, const Sequence& source,
                    const Sequence& target, const Idleness& idle,
                    Facts& facts) {
  return (IsNest(source) && IsNest(target) && matcher.Attempt([&] {
           return AlignByLoop(matcher, Untiled(source, facts),
                              Untiled(target, facts), idle, facts);
         })) ||
         AlignByPosition(matcher, source, target, idle, facts);
}

}  // namespace tileproof::prover
