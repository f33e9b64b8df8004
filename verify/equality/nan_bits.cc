#include "absl/algorithm/container.h"
#include "verify/equality/rules.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// Whether the op hands on an operand's bits. Any other may give any NaN.
bool MovesBits(Term op) {
  return IsOp(op, ScalarOp::kSelect) || IsOp(op, ScalarOp::kNegF) ||
         IsOp(op, ScalarOp::kAbsF) ||
         (OperationOf(op).flags & kSeesNanBits) != 0;
}

// `free` holds, by induction, the accumulators in scope.
bool IsFreeInNanBits(Term value, Facts& facts, Terms free) {
  const auto is_free = [&](Term part, Facts& where) {
    return IsFreeInNanBits(part, where, free);
  };
  if (value.Is(Kind::kConstant)) return !FloatValue(value).isNaN();
  if (value.Is(Kind::kIte)) {
    return is_free(value[1], facts.With(value[0])) &&
           is_free(value[2], facts.With(Not(value[0])));
  }
  if (IsOp(value, ScalarOp::kSelect))
    return is_free(value[1], facts) && is_free(value[2], facts);
  if (value.Is(Kind::kOp)) return !MovesBits(value);
  if (!value.Is(Kind::kFold)) return absl::c_linear_search(free, value);
  const FoldView fold(Freshen(value));
  const bool starts_free = is_free(fold.initial, facts);
  if (starts_free) free.push_back(fold.accumulator);
  return (starts_free || facts.Implies(Positive(fold.count))) &&
         is_free(fold.step, facts.With(InRange(fold.counter, fold.count)));
}

}  // namespace

bool IsFreeInNanBits(Term value, Facts& facts) {
  return IsFreeInNanBits(value, facts, {});
}

bool SeesCarriedNanBits(Term term) {
  bool sees = false;
  Walk(term, [&](Term part) {
    if (part.Is(Kind::kOp) && (OperationOf(part).flags & kSeesNanBits) != 0) {
      sees |= part.operands().back().sort().IsFloat() &&
              part.operands().back().MentionsState();
    }
    return !sees;
  });
  return sees;
}

bool RefinesBitForBit(Matcher& matcher, Term source, Term target,
                      Facts& facts) {
  if (!source.sort().IsFloat()) return matcher.Refines(source, target, facts);
  source = facts.Simplify(source);
  target = facts.Simplify(target);
  if (source == target || source.Is(Kind::kPoison)) return true;
  if (matcher.gave_up()) return false;
  const auto same = [&](Term a, Term b, Facts& where) {
    return RefinesBitForBit(matcher, a, b, where);
  };
  if (IsExpandable(source)) return same(Expand(source), target, facts);
  if (IsExpandable(target)) return same(source, Expand(target), facts);
  if (source.Is(Kind::kIte)) {
    return same(source[1], target, facts.With(source[0])) &&
           same(source[2], target, facts.With(Not(source[0])));
  }
  if (target.Is(Kind::kIte)) {
    return same(source, target[1], facts.With(target[0])) &&
           same(source, target[2], facts.With(Not(target[0])));
  }
  if (source.kind() != target.kind() || !matcher.Refines(source, target, facts))
    return false;
  if (source.Is(Kind::kRead)) return source[0] == target[0];
  if (source.Is(Kind::kFold)) {
    const Term step = FoldView(source).step;
    return step.Is(Kind::kOp) && !MovesBits(step) &&
           same(FoldView(source).initial, FoldView(target).initial, facts);
  }
  if (!source.Is(Kind::kOp)) return false;
  if (!MovesBits(source)) return true;
  if (source.value() != target.value() ||
      OperationOf(source).detail != OperationOf(target).detail) {
    return false;
  }
  for (size_t i = 0; i < source.operands().size(); ++i) {
    if (!same(source[i], target[i], facts)) return false;
  }
  return true;
}

}  // namespace tileproof::prover
