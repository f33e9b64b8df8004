// Where the sign of a zero is known, and where it does not matter.

#include <array>

#include "verify/equality/rules.h"
#include "verify/terms/array.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// `known` holds the answers so far, and by induction the accumulators in scope.
bool NeverNegativeZero(Term value, TermMap<bool>& known) {
  if (auto found = known.find(value); found != known.end())
    return found->second;
  const auto never = [&](Term part) { return NeverNegativeZero(part, known); };
  bool answer = false;
  if (value.Is(Kind::kOp) &&
      (OperationOf(value).flags & kMayIgnoreZeroSign) != 0) {
    return false;
  }
  if (value.Is(Kind::kConstant)) {
    answer = !FloatValue(value).isNegZero();
  } else if (IsExpandable(value)) {
    answer = never(Expand(value));
  } else if (value.Is(Kind::kIte)) {
    answer = never(value[1]) && never(value[2]);
  } else if (value.Is(Kind::kFold) && never(FoldView(value).initial)) {
    const FoldView fold(Freshen(value));
    known[fold.accumulator] = true;
    answer = never(fold.step);
  } else if (IsOp(value, ScalarOp::kAddF)) {
    answer = never(value[0]) || never(value[1]);
  } else {
    answer = IsOp(value, ScalarOp::kSignedToF) ||
             IsOp(value, ScalarOp::kUnsignedToF) ||
             IsOp(value, ScalarOp::kAbsF);
  }
  return known[value] = answer;
}

// Whether the op's result is the same for either zero as this operand.
bool HidesZeroSign(Term op, size_t operand) {
  using enum ScalarOp;
  switch (OperationOf(op).op) {
    case kAbsF:
    case kCompareF:
      return true;
    case kOpaque:
      return !op.sort().IsFloat() &&
             (OperationOf(op).flags & kSeesNanBits) == 0;
    case kAddF:
      return IsNeverNegativeZero(op[1 - operand]);
    case kFma:
      return operand < 2 && IsNeverNegativeZero(op[2]);
    default:
      return false;
  }
}

// Whether either zero as this operand changes at most the sign of a zero
// result.
bool PassesZeroSign(Term op, size_t operand) {
  using enum ScalarOp;
  const auto is = [&](auto... any) { return (IsOp(op, any) || ...); };
  return is(kAddF, kSubF, kMulF, kFma, kNegF, kResizeF, kMaximumF, kMinimumF,
            kMaxNumF, kMinNumF) ||
         (is(kDivF) && operand == 0);
}

// With `is_hidden`, nothing can tell which zero the value is.
Term Loosened(Term value, bool is_hidden) {
  if (!value.Is(Kind::kOp) || value.node().weight >= Graph::kHeavy) {
    return value;
  }
  ScalarOperation operation = OperationOf(value);
  is_hidden |= (operation.flags & kMayIgnoreZeroSign) != 0;
  Terms operands;
  for (size_t i = 0; i < value.operands().size(); ++i) {
    operands.push_back(Loosened(
        value[i],
        (is_hidden && PassesZeroSign(value, i)) || HidesZeroSign(value, i)));
  }
  if (is_hidden &&
      (IsOp(value, ScalarOp::kMaximumF) || IsOp(value, ScalarOp::kMinimumF))) {
    operation.flags |= kMayIgnoreZeroSign;
  }
  return Compute(operation, value.sort(), operands);
}

}  // namespace

bool IsNeverNegativeZero(Term value) {
  TermMap<bool> known;
  return NeverNegativeZero(value, known);
}

bool MatchWithEitherZero(Matcher& matcher, Term source, Term target,
                         Facts& facts) {
  const Term loose = Loosened(source, /*is_hidden=*/false);
  return loose != source && matcher.Refines(loose, target, facts);
}

}  // namespace tileproof::prover
