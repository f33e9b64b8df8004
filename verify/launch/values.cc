#include "verify/launch/values.h"

#include <cstdint>
#include <optional>

#include "absl/algorithm/container.h"
#include "verify/equality/by_data.h"
#include "verify/equality/matcher.h"
#include "verify/equality/rules.h"
#include "verify/launch/sums.h"
#include "verify/loops/coupled.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"

namespace tileproof::launch {
namespace {

using prover::Kind;
using prover::ScalarOp;

constexpr int64_t kPatience = 200;

bool Has(Term root, absl::FunctionRef<bool(Term)> is_wanted) {
  bool found = false;
  Walk(root, [&](Term term) {
    found |= is_wanted(term);
    return !found && term.sort().IsValue();
  });
  return found;
}

bool IsLoop(Term term) { return term.Is(Kind::kFold); }

bool IsCoupled(Term term) { return term.Is(Kind::kFinalState); }

bool IsUnordered(Term term) {
  return term.Is(Kind::kOp) &&
         (OperationOf(term).flags & prover::kMayReassociate) != 0;
}

// A loop within such a one over its earlier steps, as an argmax has, is a loop
// on one side and a choice on the other.
bool HasTwoSteps(Term term) {
  return IsLoop(term) && prover::FoldView(term).count.IsConstant(2);
}

Term BothSteps(Term loop) {
  const prover::FoldView fold(loop);
  Term value = fold.initial;
  for (int step : {0, 1}) {
    value = Substitute(fold.step, {fold.counter, fold.accumulator},
                       {loop.graph().Int(step), value});
  }
  return value;
}

// Whether `target` rounds or truncates a wider value.
bool IsNarrowing(Term target) {
  return (IsOp(target, ScalarOp::kResizeF) ||
          IsOp(target, ScalarOp::kResizeS)) &&
         target[0].sort().width > target.sort().width &&
         (OperationOf(target).flags & prover::kPoisonFlags) == 0;
}

Term Resized(Term value, Sort sort) {
  return Compute({sort.IsFloat() ? ScalarOp::kResizeF : ScalarOp::kResizeS},
                 sort, {value});
}

}  // namespace

bool ValueMatcher::Refines(Term source, Term target, Facts& facts) {
  source = Expanded(source);
  if (prover::SeesCarriedNanBits(source)) return false;
  // The source's short coupled reductions come unrolled.
  if (!Has(source, IsCoupled) && Has(target, IsCoupled))
    target = UnrollCoupled(target);
  target = Expanded(target);
  return Match(source, target, facts) &&
         (!inquiry_.nan_bits_matter() || !source.sort().IsFloat() ||
          KeepsNanBits(source, target, facts));
}

// Of two floats that match.
bool ValueMatcher::KeepsNanBits(Term source, Term target, Facts& facts) {
  source = facts.Simplify(source);
  if (facts.IsKnownEmpty() || prover::IsFreeInNanBits(source, facts))
    return true;
  if (source.Is(Kind::kIte)) {
    return KeepsNanBits(source[1], target, facts.With(source[0])) &&
           KeepsNanBits(source[2], target, facts.With(Not(source[0])));
  }
  if (IsLoop(source)) {
    const prover::FoldView fold(source);
    const Term runs = Positive(fold.count);
    if (prover::IsFreeInNanBits(source, facts.With(runs)))
      return KeepsNanBits(fold.initial, target, facts.With(Not(runs)));
  }
  prover::Matcher matcher(inquiry_.solver(), facts, {}, kPatience);
  return RefinesBitForBit(matcher, source, target, facts);
}

// A dispatch is small, so its arrays can all be read through.
Term ValueMatcher::Expanded(Term term) {
  if (term.operands().empty() || term.Is(Kind::kFinalState)) return term;
  if (auto known = expanded_.find(term); known != expanded_.end()) {
    return known->second;
  }
  const Term whole =
      IsExpandable(term)
          ? Expanded(Expand(term))
          : MapOperands(term, [&](Term operand) { return Expanded(operand); });
  return expanded_[term] = whole;
}

bool ValueMatcher::Match(Term source, Term target, Facts& facts) {
  if (source.sort() != target.sort()) return false;
  if (source == target) return true;
  source = facts.Simplify(source);
  target = facts.Simplify(target);
  if (source == target || source.Is(Kind::kPoison)) return true;
  const std::tuple key(source, target, &facts);
  if (auto [known, is_new] = answers_.try_emplace(key, false); !is_new) {
    return known->second;
  }
  const bool refines =
      !inquiry_.solver().OutOfTime() && MatchAfresh(source, target, facts);
  return answers_[key] = refines;
}

bool ValueMatcher::MatchAfresh(Term source, Term target, Facts& facts) {
  const Term alike = prover::WithDataOf(
      source, target, [&](Term a, Term b) { return Match(a, b, facts); });
  if (alike != source) return Match(alike, target, facts);
  if (!Has(source, IsLoop) && !Has(target, IsLoop)) {
    return MatchInGeneral(source, target, facts);
  }
  if (source.Is(Kind::kIte) || target.Is(Kind::kIte)) {
    return MatchByCases(source, target, facts);
  }
  // Floats that keep their order need no allowance, so that is tried first.
  const auto in_order = [&] {
    return !Has(target, IsUnordered) && MatchInGeneral(source, target, facts);
  };
  const bool is_float = source.sort().IsFloat();
  return MatchOperands(source, target, facts) || (is_float && in_order()) ||
         MatchSums(source, target, facts) || (!is_float && in_order()) ||
         MatchWidened(source, target, facts) ||
         (HasTwoSteps(source) && HasTwoSteps(target) &&
          Match(BothSteps(source), BothSteps(target), facts));
}

bool ValueMatcher::MatchInGeneral(Term source, Term target, Facts& facts) {
  for (const Allowances allowed : {Allowances(), Allowances::All()}) {
    prover::Matcher matcher(inquiry_.solver(), facts, allowed, kPatience);
    if (matcher.Refines(source, target, facts)) {
      inquiry_.Use(matcher.used());
      return true;
    }
    if (!matcher.wanted_more()) break;
  }
  return false;
}

bool ValueMatcher::MatchByCases(Term source, Term target, Facts& facts) {
  const Term condition = (source.Is(Kind::kIte) ? source : target)[0];
  return absl::c_all_of(std::array{true, false}, [&](bool holds) {
    const auto branch = [&](Term term) {
      const bool chooses = term.Is(Kind::kIte) && term[0] == condition;
      return chooses ? term[holds ? 1 : 2] : term;
    };
    Facts& here = facts.With(holds ? condition : Not(condition));
    return here.IsKnownEmpty() || Match(branch(source), branch(target), here) ||
           inquiry_.Proves(here, facts.graph().Bool(false));
  });
}

bool ValueMatcher::MatchOperands(Term source, Term target, Facts& facts) {
  if (!source.Is(Kind::kOp) || !target.Is(Kind::kOp) ||
      source.operands().size() != target.operands().size()) {
    return false;
  }
  const prover::ScalarOperation ours = OperationOf(source);
  const prover::ScalarOperation theirs = OperationOf(target);
  // An op that sees a NaN's bits is the general matcher's to judge.
  if (ours.op != theirs.op || ours.detail != theirs.detail ||
      (theirs.flags & prover::kPoisonFlags & ~ours.flags) != 0 ||
      (theirs.flags & prover::kSeesNanBits) != 0) {
    return false;
  }
  return absl::c_equal(source.operands(), target.operands(),
                       [&](Term a, Term b) { return Match(a, b, facts); }) ||
         (IsCommutative(ours.op) && Match(source[0], target[1], facts) &&
          Match(source[1], target[0], facts));
}

bool ValueMatcher::MatchSums(Term source, Term target, Facts& facts) {
  const std::optional<ScalarOp> op =
      CombinerOf(Has(target, IsLoop) ? target : source);
  if (!op) return false;
  const Sum ours = TakeApart(source, *op, true, facts);
  const Sum theirs = TakeApart(target, *op, false, facts);
  if (IsLoop(target) && !theirs.parts.empty() &&
      theirs.parts[0].operand == target) {
    return false;
  }
  if (!HaveSameOperands(inquiry_, ours, theirs, [&](Term a, Term b, Facts& f) {
        // Nothing was taken apart, so nothing is gained.
        return !(a == source && b == target) && Match(a, b, f);
      })) {
    return false;
  }
  inquiry_.Use({.reassoc = !IsAssociative(*op),
                .nsz = (ours.adds_zero || theirs.adds_zero) &&
                       !(ours.always_adds_zero && theirs.always_adds_zero),
                .contract = ours.fuses || theirs.fuses});
  return true;
}

// The target sums in a wider type, and narrows the total. That is exact for
// integers, which wrap, and for floats it is what `widen` allows.
bool ValueMatcher::MatchWidened(Term source, Term target, Facts& facts) {
  if (!IsNarrowing(target)) return false;
  const Sort narrow = source.sort();
  const Sort wide = target[0].sort();
  const bool is_float = narrow.IsFloat();
  const ScalarOp op = is_float ? ScalarOp::kAddF : ScalarOp::kAdd;
  const ScalarOp times = is_float ? ScalarOp::kMulF : ScalarOp::kMul;
  if (!NeutralElement(facts.graph(), op, narrow)) return false;
  const auto refines = [&](Term a, Term b, Facts& f) {
    if (a == source && b == target[0]) return false;
    if (!is_float) return Match(a, Resized(b, narrow), f);
    if (!IsOp(a, times) || !IsOp(b, times))
      return Match(Resized(a, wide), b, f);
    return Match(Compute({times}, {Resized(a[0], wide), Resized(a[1], wide)}),
                 b, f);
  };
  if (!HaveSameOperands(inquiry_, TakeApart(source, op, true, facts),
                        TakeApart(target[0], op, false, facts), refines)) {
    return false;
  }
  if (is_float) inquiry_.Use(Allowances::All());
  return true;
}

}  // namespace tileproof::launch
