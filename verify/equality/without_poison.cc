// Only a value that cannot be poison takes part in index arithmetic. So one
// program may have as an integer what the other has as ops.

#include <utility>

#include "absl/algorithm/container.h"
#include "verify/equality/rules.h"
#include "verify/terms/array.h"
#include "verify/terms/promises.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr size_t kMostValues = 32;

// Adds the values that are no poison if `value` is none.
void AddNeeded(Term value, Terms& sound) {
  if (!value.MayBePoison() || value.MentionsState() ||
      sound.size() == kMostValues || absl::c_linear_search(sound, value)) {
    return;
  }
  sound.push_back(value);
  if (!value.Is(Kind::kOp)) return;
  for (Term operand : value.operands()) {
    AddNeeded(operand, sound);
    if (IsOp(value, ScalarOp::kSelect)) break;
  }
}

// The other widths wrap at a modulus that leaves no room in a coefficient.
bool HasIntegerForm(Sort sort) {
  return !sort.IsFloat() && (sort.width <= 32 || sort.width == 64);
}

// Gives terms in which the sound values are no longer suspected of poison.
class Clearing {
 public:
  Clearing(Matcher& matcher, Facts& facts, Terms sound)
      : matcher_(matcher), facts_(facts), sound_(std::move(sound)) {}

  // Equal to the value wherever that is not poison.
  Term OfSource(Term value) {
    if (!value.MayBePoison() || of_source_.size() > kMostValues) return value;
    if (auto known = of_source_.find(value); known != of_source_.end()) {
      return known->second;
    }
    of_source_[value] = value;
    Term clear = value;
    if (value.Is(Kind::kOp) && !value[0].sort().IsFloat()) {
      clear = MapOperands(value, [&](Term part) { return OfSource(part); });
    }
    clear = WithoutPromises(clear);
    if (clear.MayBePoison() && HasIntegerForm(value.sort()) &&
        absl::c_linear_search(sound_, value)) {
      clear = FromInt(value.sort(), AsInt(WithoutPromises(value)));
    }
    return of_source_[value] = clear;
  }

  // Equal to the value, poison included.
  Term OfTarget(Term value) {
    if (!value.MayBePoison() || value.sort().IsFloat() ||
        of_target_.size() > kMostValues) {
      return value;
    }
    if (auto known = of_target_.find(value); known != of_target_.end()) {
      return known->second;
    }
    of_target_[value] = value;
    Term clear = value;
    if (value.Is(Kind::kOp)) {
      clear = MapOperands(value, [&](Term part) { return OfTarget(part); });
    }
    if (clear.MayBePoison()) {
      const Term* same = absl::c_find_if(sound_, [&](Term own) {
        return matcher_.Guess(
            [&] { return matcher_.Refines(own, value, facts_); });
      });
      if (same != sound_.end() && !OfSource(*same).MayBePoison()) {
        clear = OfSource(*same);
      }
    }
    return of_target_[value] = clear;
  }

 private:
  Matcher& matcher_;
  Facts& facts_;
  const Terms sound_;
  TermMap<Term> of_source_;
  TermMap<Term> of_target_;
};

}  // namespace

bool MatchWithoutPoison(Matcher& matcher, Term source, Term target,
                        Facts& facts) {
  if (matcher.guessing() || source.sort().IsFloat() ||
      !(source.MayBePoison() || target.MayBePoison())) {
    return false;
  }
  Terms sound;
  AddNeeded(source, sound);
  for (Term value : matcher.sound()) AddNeeded(facts.Simplify(value), sound);
  Clearing clearing(matcher, facts, std::move(sound));
  const Term after = clearing.OfTarget(target);
  const Term before = clearing.OfSource(source);
  return !after.MayBePoison() && (before != source || after != target) &&
         matcher.Refines(before, after, facts);
}

}  // namespace tileproof::prover
