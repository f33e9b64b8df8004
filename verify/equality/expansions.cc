#include "verify/equality/expansions.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "verify/equality/rules.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/float_classes.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

using enum ScalarOp;

Term Test(ScalarOperation test, Term a, Term b) {
  return Compute(test, Sort::Bits(1), {a, b});
}
Term Negated(Term bit) {
  return Compute({kXor}, {bit, bit.graph().Constant(bit.sort(), -1)});
}
Term Choose(Term bit, Term then, Term otherwise) {
  return Compute({kSelect}, {bit, then, otherwise});
}
Term Plus(Term a, int64_t b) {
  return Compute({kAdd}, {a, a.graph().Constant(a.sort(), b)});
}

// Of two zeros it gives the second.
Term FloatExtremum(ScalarOp op, Term a, Term b) {
  const int64_t wins =
      op == kMaximumF || op == kMaxNumF ? kFloatGreater : kFloatLess;
  const Term tested = op == kMaximumF || op == kMinimumF ? b : a;
  return Choose(
      Test({kCompareF, 0, kFloatUnordered}, tested, tested), b,
      Choose(Test({kCompareF, 0, wins | kFloatUnordered}, a, b), a, b));
}

// Spells it with this operand as the first.
bool MatchExtremum(Matcher& matcher, Term source, size_t first, Term target,
                   Facts& facts) {
  const ScalarOperation operation = OperationOf(source);
  const ScalarOp op = operation.op;
  const Term a = source[first], b = source[1 - first];
  // It is wrong only if these are -0 and +0.
  const Term lesser = op == kMaximumF ? b : a,
             greater = op == kMaximumF ? a : b;
  return matcher.Attempt([&] {
    return (op == kMinNumF || op == kMaxNumF || IsNeverNegativeZero(lesser) ||
            !(ClassesOf(lesser) & llvm::fcNegZero) ||
            !(ClassesOf(greater) & llvm::fcPosZero) ||
            matcher.Use(&Allowances::nsz, operation.flags)) &&
           matcher.Refines(FloatExtremum(op, a, b), target, facts);
  });
}

Term RoundedQuotient(ScalarOp op, Term a, Term b) {
  const Term zero = a.graph().Constant(a.sort(), 0);
  if (op == kCeilDivU) {
    const Term before = Compute({kSub}, {a, a.graph().Constant(a.sort(), 1)});
    return Choose(Test({kEqual}, a, zero), zero,
                  Plus(Compute({kDivU}, {before, b}), 1));
  }
  const Term quotient = Compute({kDivS}, {a, b});
  const Term is_inexact =
      Negated(Test({kEqual}, a, Compute({kMul}, {quotient, b})));
  const Term is_positive =
      Test({kEqual}, Test({kLessS}, a, zero), Test({kLessS}, b, zero));
  const bool up = op == kCeilDivS;
  return Choose(
      Compute({kAnd}, {is_inexact, up ? is_positive : Negated(is_positive)}),
      Plus(quotient, up ? 1 : -1), quotient);
}

// A 16-bit op as the same op in f32, rounded. That has over twice the digits,
// so an exact op rounds alike, and an approximated one is no worse.
bool MatchPromoted(Matcher& matcher, Term source, Term target, Facts& facts) {
  const Sort narrow = source.sort(),
             wide = FloatSort(llvm::APFloat::IEEEsingle());
  const ScalarOperation operation = OperationOf(source);
  const ScalarOp op = operation.op;
  if (narrow.width != 16 || !IsOp(target, kResizeF) ||
      target[0].sort() != wide || !IsOp(target[0], op) || op == kFma ||
      ((operation.flags & kSeesNanBits) != 0 &&
       !source.operands().back().AsConstant())) {
    return false;
  }
  Terms operands;
  for (Term operand : source.operands()) {
    if (operand.sort() != narrow) return false;
    operands.push_back(Compute({kResizeF}, wide, {operand}));
  }
  return matcher.Refines(
      Compute({kResizeF}, narrow, {Compute(operation, operands)}), target,
      facts);
}

// On numbers that are not negative, a signed op and its unsigned twin agree.
bool MatchOtherSign(Matcher& matcher, Term source, Term target, Facts& facts) {
  for (const auto& [one, other] : {std::pair(kSignedToF, kUnsignedToF),
                                   {kResizeS, kResizeU},
                                   {kDivS, kDivU},
                                   {kRemS, kRemU},
                                   {kMinS, kMinU},
                                   {kMaxS, kMaxU},
                                   {kShrS, kShrU},
                                   {kLessS, kLessU}}) {
    if ((IsOp(source, one) && IsOp(target, other)) ||
        (IsOp(source, other) && IsOp(target, one))) {
      return absl::c_all_of(source.operands(),
                            [&](Term x) {
                              return facts.Implies(NonNegative(AsInt(x)));
                            }) &&
             matcher.Refines(Compute({OperationOf(target).op}, source.sort(),
                                     source.operands()),
                             target, facts);
    }
  }
  return false;
}

}  // namespace

bool MatchExpansions(Matcher& matcher, Term source, Term target, Facts& facts) {
  if (!source.Is(Kind::kOp)) return false;
  if (!IsOp(target, kSelect)) {
    return MatchPromoted(matcher, source, target, facts) ||
           MatchOtherSign(matcher, source, target, facts);
  }
  const ScalarOperation operation = OperationOf(source);
  switch (operation.op) {
    case kMinNumF:
    case kMaxNumF:
      return MatchExtremum(matcher, source, 0, target, facts);
    case kMinimumF:
    case kMaximumF:
      return MatchExtremum(matcher, source, 0, target, facts) ||
             MatchExtremum(matcher, source, 1, target, facts);
    case kCeilDivS:
    case kCeilDivU:
    case kFloorDivS:
      // A kernel may divide by zero. An index would be taken not to overflow.
      return source.sort() != Sort::Index() && source.sort().width > 1 &&
             facts.Implies(Not(IsZero(AsInt(source[1])))) &&
             matcher.Refines(
                 RoundedQuotient(operation.op, source[0], source[1]), target,
                 facts);
    default:
      return false;
  }
}

}  // namespace tileproof::prover
