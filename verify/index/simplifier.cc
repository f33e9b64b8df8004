#include "verify/index/simplifier.h"

#include <cstdint>
#include <numeric>

#include "absl/algorithm/container.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// The proper factors of a one-summand divisor that the dividend may share.
Terms FactorsToPeel(Term dividend, Term divisor) {
  const Polynomial by(divisor);
  if (by.summands.size() + (by.constant != 0 ? 1 : 0) != 1) return {};
  Terms factors;
  int64_t scale = by.constant;
  if (!by.summands.empty()) {
    scale = by.summands[0].coefficient;
    factors = Factors(by.summands[0].monomial);
  }
  for (const auto& summand : Polynomial(dividend).summands) {
    const Term common =
        divisor.graph().Int(std::gcd(scale, summand.coefficient));
    if (!common.IsConstant(1) && !absl::c_linear_search(factors, common)) {
      factors.push_back(common);
    }
  }
  factors.erase(std::remove(factors.begin(), factors.end(), divisor),
                factors.end());
  return factors;
}

int CountQuotients(Term expression) {
  return absl::c_count_if(Polynomial(expression).summands, [](auto summand) {
    return summand.monomial.Is(Kind::kDiv);
  });
}

}  // namespace

Term Simplifier::Run(Term term) {
  const auto simplify = [&](Term operand) { return facts_.Simplify(operand); };
  switch (term.kind()) {
    case Kind::kVariable: {
      const Term value = facts_.ValueOf(term);
      return value ? simplify(value) : term;
    }
    case Kind::kIte:
      return Choice(term);
    case Kind::kDiv:
      return Quotient(simplify(term[0]), simplify(term[1]));
    case Kind::kNegativePart:
      return NegativePart(simplify(term[0]));
    case Kind::kNonNegative:
    case Kind::kZero:
    case Kind::kNonZero:
      return Decide(Operands(term));
    case Kind::kFold:
      return Loop(term);
    case Kind::kLambda:
    case Kind::kRecurrence:
    case Kind::kFinalState:
      return term;
    default:
      return MapOperands(term, simplify);
  }
}

Term Simplifier::Operands(Term condition) {
  return MapOperands(condition, [&](Term operand) {
    return operand.sort() == Sort::Bool() ? Operands(operand)
                                          : facts_.Simplify(operand);
  });
}

bool Simplifier::Holds(Term condition) {
  return absl::c_all_of(Conjuncts(condition), [&](Term conjunct) {
    return facts_.Excludes(Not(conjunct));
  });
}

Term Simplifier::Decide(Term condition) {
  if (Holds(condition)) return facts_.graph().Bool(true);
  if (facts_.Excludes(condition)) return facts_.graph().Bool(false);
  return condition;
}

Term Simplifier::Choice(Term ite) {
  Term condition = facts_.Simplify(ite[0]);
  if (condition.Is(Kind::kAnd) || condition.Is(Kind::kOr)) {
    condition = Decide(condition);
  }
  if (condition.AsConstant()) {
    return facts_.Simplify(ite[condition.IsTrue() ? 1 : 2]);
  }
  // Branches of an integer stay comparable only if both keep their form.
  if (!ite.sort().IsValue()) {
    return Ite(condition, facts_.Simplify(ite[1]), facts_.Simplify(ite[2]));
  }
  const Term then = facts_.With(condition).Simplify(ite[1]);
  return Ite(condition, then, facts_.With(Not(condition)).Simplify(ite[2]));
}

Term Simplifier::NegativePart(Term operand) {
  const Term zero = facts_.graph().Int(0);
  if (Holds(NonNegative(operand))) return zero;
  if (Holds(NonNegative(-operand))) return operand;
  return Min(operand, zero);
}

Term Simplifier::Quotient(Term dividend, Term divisor) {
  if (!Holds(Positive(divisor))) return FloorDiv(dividend, divisor);
  const auto [quotient, remainder] = DivideExactly(dividend, divisor);
  if (Term known = SplitQuotient(remainder, divisor)) return quotient + known;
  if (Term peeled = PeelFactor(remainder, divisor)) return quotient + peeled;
  // (x div a) div b is x div (a * b).
  if (remainder.Is(Kind::kDiv) && Holds(Positive(remainder[1]))) {
    return quotient + Quotient(remainder[0], remainder[1] * divisor);
  }
  return quotient + FloorDiv(remainder, divisor);
}

// The quotient of what is left after exact division, if it is 0 or -1.
Term Simplifier::SplitQuotient(Term dividend, Term divisor) {
  if (Holds(Less(dividend, divisor))) {
    if (Holds(NonNegative(dividend))) return facts_.graph().Int(0);
    if (Holds(InRange(dividend + divisor, divisor))) {
      return facts_.graph().Int(-1);
    }
  }
  return {};
}

// x div (a * b) is (x div a) div b, which helps if x div a is no quotient.
Term Simplifier::PeelFactor(Term dividend, Term divisor) {
  for (Term factor : FactorsToPeel(dividend, divisor)) {
    const auto [quotient, remainder] = DivideExactly(dividend, factor);
    if (quotient.IsConstant(0) || !Holds(Positive(factor))) continue;
    const Term known = SplitQuotient(remainder, factor);
    const Term inner = quotient + (known ? known : FloorDiv(remainder, factor));
    if (known || CountQuotients(inner) < CountQuotients(quotient)) {
      return Quotient(inner, DivideExactly(divisor, factor).quotient);
    }
  }
  return {};
}

Term Simplifier::Loop(Term fold) {
  if (facts_.MentionsAny(fold.operands().first(2))) fold = Freshen(fold);
  const FoldView view(fold);
  const Term count = facts_.Simplify(view.count);
  const Term initial = facts_.Simplify(view.initial);
  if (facts_.Excludes(Positive(count))) return initial;
  const Term step =
      facts_.With(InRange(view.counter, count)).Simplify(view.step);
  return Fold(view.counter, view.accumulator, count, initial, step);
}

}  // namespace tileproof::prover
