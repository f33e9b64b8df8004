// Laws of comparisons and signs, which Z3 would take long to find out.

#include <array>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "verify/equality/rules.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

bool IsPlain(Term term, ScalarOp op) {
  return IsOp(term, op) && (OperationOf(term).flags & kPoisonFlags) == 0;
}

bool IsFloatZero(Term term) {
  return term.Is(Kind::kConstant) && term.sort().IsFloat() &&
         FloatValue(term).isZero();
}

bool IsExactWidening(Term term) {
  return IsPlain(term, ScalarOp::kResizeF) &&
         llvm::APFloat::semanticsHasInf(FormatOf(term.sort())) &&
         llvm::APFloat::semanticsHasInf(FormatOf(term[0].sort())) &&
         llvm::APFloat::isRepresentableBy(FormatOf(term[0].sort()),
                                          FormatOf(term.sort()));
}

// The same number in the narrow sort, if it came from there. Otherwise null.
Term Unwidened(Term wide, Sort narrow) {
  if (IsExactWidening(wide) && wide[0].sort() == narrow) return wide[0];
  if (!wide.Is(Kind::kConstant)) return {};
  const Term rounded = Compute({ScalarOp::kResizeF}, narrow, {wide});
  return Compute({ScalarOp::kResizeF}, wide.sort(), {rounded}) == wide ? rounded
                                                                       : Term();
}

Term Comparison(int64_t outcomes, Term a, Term b) {
  return Compute({ScalarOp::kCompareF, 0, outcomes}, Sort::Bits(1), {a, b});
}

Term Mirrored(Term comparison) {
  const int64_t outcomes = OperationOf(comparison).detail;
  return Comparison((outcomes & (kFloatEqual | kFloatUnordered)) |
                        ((outcomes & kFloatLess) != 0 ? kFloatGreater : 0) |
                        ((outcomes & kFloatGreater) != 0 ? kFloatLess : 0),
                    comparison[1], comparison[0]);
}

Term SimplerComparison(Term comparison) {
  Graph& graph = comparison.graph();
  const int64_t outcomes = OperationOf(comparison).detail;
  Terms sides = comparison.node().operands;
  for (Term side : sides) {
    if (!IsExactWidening(side)) continue;
    const Term a = Unwidened(sides[0], side[0].sort());
    const Term b = Unwidened(sides[1], side[0].sort());
    if (a && b) return Comparison(outcomes, a, b);
  }
  for (Term& side : sides) {
    if (!side.Is(Kind::kConstant)) continue;
    if (FloatValue(side).isNegZero()) side = graph.Constant(side.sort(), 0);
    if (FloatValue(side).isNaN() && !comparison.MayBePoison()) {
      return graph.Constant(Sort::Bits(1),
                            (outcomes & kFloatUnordered) != 0 ? -1 : 0);
    }
  }
  return Rebuild(comparison, sides);
}

// Whether the op's result is the same in whichever format its operand is.
bool IgnoresFormat(Term term) {
  return IsOp(term, ScalarOp::kOpaque) &&
         absl::c_any_of(std::array{"math.isfinite", "math.isinf", "math.isnan",
                                   "arith.fptosi", "arith.fptoui"},
                        [&](const char* name) {
                          return OperationOf(term).detail ==
                                 term.graph().NameNumber(name);
                        });
}

// A term that is equal, poison included; the same one if no law applies.
Term Simpler(Term term) {
  constexpr int64_t kAllOutcomes =
      kFloatEqual | kFloatGreater | kFloatLess | kFloatUnordered;
  if (IsPlain(term, ScalarOp::kCompareF)) return SimplerComparison(term);
  if (IsPlain(term, ScalarOp::kXor) && term[1].IsConstant(-1) &&
      IsPlain(term[0], ScalarOp::kCompareF)) {
    return Comparison(OperationOf(term[0]).detail ^ kAllOutcomes, term[0][0],
                      term[0][1]);
  }
  if (IgnoresFormat(term) && IsExactWidening(term[0])) {
    return Rebuild(term, {term[0][0]});
  }
  if (!term.sort().IsFloat() ||
      !llvm::APFloat::semanticsHasInf(FormatOf(term.sort()))) {
    return term;
  }
  if (IsPlain(term, ScalarOp::kNegF) && IsPlain(term[0], ScalarOp::kNegF)) {
    return term[0][0];
  }
  if (IsPlain(term, ScalarOp::kSubF)) {
    return Compute({ScalarOp::kAddF},
                   {term[0], Compute({ScalarOp::kNegF}, {term[1]})});
  }
  if (IsPlain(term, ScalarOp::kResizeF) && IsExactWidening(term[0])) {
    const Term narrow = term[0][0];
    return narrow.sort() == term.sort() ? narrow : Rebuild(term, {narrow});
  }
  if (IsPlain(term, ScalarOp::kResizeF) && IsOp(term[0], ScalarOp::kSelect)) {
    return Compute(
        {ScalarOp::kSelect},
        {term[0][0], Rebuild(term, {term[0][1]}), Rebuild(term, {term[0][2]})});
  }
  if (!IsPlain(term, ScalarOp::kAbsF)) return term;
  if (IsPlain(term[0], ScalarOp::kAbsF) || IsPlain(term[0], ScalarOp::kNegF)) {
    return Rebuild(term, {term[0][0]});
  }
  if (IsPlain(term[0], ScalarOp::kMulF) || IsPlain(term[0], ScalarOp::kDivF)) {
    return MapOperands(term[0],
                       [&](Term part) { return Rebuild(term, {part}); });
  }
  return term;
}

}  // namespace

bool MatchByFloatLaws(Matcher& matcher, Term source, Term target,
                      Facts& facts) {
  if (IsFloatZero(source) && IsFloatZero(target)) {
    return matcher.Use(&Allowances::nsz, 0);
  }
  if (IsOp(source, ScalarOp::kSubF) && IsOp(target, ScalarOp::kSubF)) {
    return false;
  }
  const Term before = Simpler(source);
  const Term after = Simpler(target);
  if (before != source || after != target) {
    return matcher.Refines(before, after, facts);
  }
  return IsPlain(source, ScalarOp::kCompareF) &&
         IsPlain(target, ScalarOp::kCompareF) &&
         matcher.Refines(source, Mirrored(target), facts);
}

}  // namespace tileproof::prover
