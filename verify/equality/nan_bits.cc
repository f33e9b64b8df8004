#include "verify/equality/rules.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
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

}  // namespace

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
