#include "verify/launch/invert.h"

#include <cstdlib>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "llvm/Support/MathExtras.h"
#include "verify/terms/array.h"
#include "verify/terms/index.h"

namespace tileproof::launch {
namespace {

using prover::Kind;
using prover::Polynomial;

// The summand of highest degree, as scale * monomial.
struct Leading {
  explicit Leading(Term expression) : monomial(expression.graph().Int(1)) {
    const Polynomial sum(expression);
    scale = sum.constant;
    for (const auto& summand : sum.summands) {
      const size_t factors = Factors(summand.monomial).size();
      if (factors < degree) continue;
      std::tie(monomial, scale, degree) =
          std::tuple(summand.monomial, summand.coefficient, factors);
    }
  }
  auto Rank() const {
    return std::tuple(degree, monomial.id(), std::abs(scale));
  }

  Term monomial;
  int64_t scale;
  size_t degree = 0;
};

struct Digit {
  Term variable;
  Term weight;
};

// Takes the variables out of `expression`, if it is linear in them.
std::optional<std::vector<Digit>> TakeDigits(Term& expression,
                                             TermSpan variables) {
  std::vector<Digit> digits;
  for (Term variable : variables) {
    if (!expression.Mentions(variable)) continue;
    const auto line = AsLine(expression, variable);
    if (!line || line->slope.MentionsAny(variables)) return std::nullopt;
    digits.push_back({variable, line->slope});
    expression = line->rest;
  }
  return digits;
}

Term UnitOf(Term dividend, TermSpan variables) {
  for (const Digit& digit :
       TakeDigits(dividend, variables).value_or(std::vector<Digit>())) {
    if (digit.weight.IsConstant(1)) return digit.variable;
  }
  return {};
}

// The value of a variable that has only one, or null.
Term OnlyValue(const Domain& domain, Term variable) {
  Facts& facts = domain.facts();
  const Term simple = facts.Simplify(variable);
  if (!simple.MentionsAny(domain.variables())) return simple;
  for (Term bound : facts.Conditions(&domain.outside())) {
    if (!bound.Is(Kind::kNonNegative) || !bound.Mentions(variable)) continue;
    const auto line = AsLine(bound[0], variable);
    if (line && (line->slope * line->slope).IsConstant(1) &&
        !line->rest.MentionsAny(domain.variables()) &&
        facts.Implies(NonNegative(-bound[0]))) {
      return -line->rest * line->slope;
    }
  }
  // As in the last of a few iterations, once a pipeline's first are set apart.
  for (const int64_t last : {1, 2, 3}) {
    const Term value = facts.graph().Int(last);
    if (!facts.Implies(LessEqual(value, variable))) break;
    if (facts.Implies(Equal(variable, value))) return value;
  }
  return {};
}

class Inversion {
 public:
  // `unknowns` stand for the domain's variables.
  Inversion(const Domain& domain, const Terms& unknowns, Facts& known)
      : domain_(domain), unknowns_(unknowns), open_(unknowns), known_(known) {}

  void Settle(Term variable, Term value) {
    open_.erase(absl::c_find(open_, variable));
    solved_.push_back(variable);
    values_.push_back(value);
  }

  // What no equation settles is taken to be 0.
  Term ValueOf(Term term) const {
    return Substitute(WithSolved(term), open_,
                      Terms(open_.size(), term.graph().Int(0)));
  }

  // `facts` hold the ranges of the digits that were made so far.
  void Solve(std::vector<Equation> equations, Facts& facts) {
    for (size_t before = SIZE_MAX; before != open_.size();) {
      before = open_.size();
      for (Equation& equation : equations) {
        equation.expression = WithSolved(equation.expression);
        SolveLinear(equation);
      }
    }
    Terms expressions;
    for (const Equation& equation : equations) {
      expressions.push_back(equation.expression);
    }
    const std::optional<Quotient> quotient = LowestQuotient(expressions, open_);
    if (quotient && ++splits_ <= kMostSplits) {
      SolveByDigits(std::move(equations), *quotient, facts);
    }
  }

 private:
  Term WithSolved(Term term) const {
    return Substitute(term, solved_, values_);
  }

  // Reads the value as a number whose digits are the variables. A weight that
  // is no constant may be any stride, so it divides as a polynomial if it can.
  void SolveLinear(Equation equation) {
    std::optional<std::vector<Digit>> digits =
        TakeDigits(equation.expression, open_);
    if (!digits) return;
    const auto rank = [](const Digit& d) { return Leading(d.weight).Rank(); };
    std::ranges::sort(*digits, std::greater(), rank);
    if (std::ranges::adjacent_find(*digits, {}, rank) != digits->end()) return;

    Term rest = equation.value - equation.expression;
    Term last_monomial;
    bool divides = false;
    for (size_t i = 0; i < digits->size(); ++i) {
      const auto [variable, weight] = (*digits)[i];
      const Leading leading(weight);
      Term exact = DivideExactly(rest, leading.monomial).quotient;
      if (std::exchange(last_monomial, leading.monomial) != leading.monomial) {
        divides = leading.degree == 0 || !exact.AsConstant() ||
                  !known_.Implies(Positive(weight));
      }
      exact = exact + Slack(exact, std::span(*digits).subspan(i));
      const int64_t sign = leading.scale < 0 ? -1 : 1;
      const Term value = divides ? Divide(exact * sign, leading.scale * sign)
                                 : known_.Simplify(FloorDiv(rest, weight));
      rest = rest - value * weight;
      Settle(variable, value);
    }
  }

  // The normal form moves a constant into the quotient, though it may belong to
  // the remainder: 3*(33 - n) does.
  Term Divide(Term dividend, int64_t divisor) {
    const Term by = dividend.graph().Int(divisor);
    const Term quotient = known_.Simplify(FloorDiv(dividend, by));
    const Term whole =
        DivideExactly(dividend - Polynomial(dividend).constant, by).quotient;
    return !(quotient - whole).AsConstant() &&
                   known_.Implies(InRange(dividend - whole * by, by))
               ? whole
               : quotient;
  }

  // What can be added to `value` without changing the first of `digits`, to
  // make its constant a multiple of that one's weight: 32, for 64*t + k = x -
  // 32 where k is below 32. Then t is x div 64, which is far easier to reason
  // about.
  int64_t Slack(Term value, std::span<const Digit> digits) const {
    const Leading first(digits[0].weight);
    if (first.scale <= 1) return 0;
    const int64_t slack = llvm::mod(-Polynomial(value).constant, first.scale);
    Term lower = value.graph().Int(slack);
    for (const Digit& digit : digits.subspan(1)) {
      const Leading next(digit.weight);
      if (next.monomial == first.monomial) {
        lower = lower + digit.variable * next.scale;
      }
    }
    const Term fits = Less(Substitute(lower, unknowns_, domain_.variables()),
                           value.graph().Int(first.scale));
    return slack != 0 && domain_.facts().Implies(fits) ? slack : 0;
  }

  // Solves for the quotient and the remainder, and then for what they divide.
  void SolveByDigits(std::vector<Equation> equations, const Quotient& quotient,
                     Facts& facts) {
    const auto [dividend, divisor, unit] = quotient;
    const Term high = facts.graph().Variable();
    const Term low = facts.graph().Variable();
    const Term whole = high * divisor + low;
    Facts& with_digits = facts.With(InRange(low, divisor));
    for (Equation& equation : equations) {
      equation.expression = with_digits.Simplify(
          Substitute(equation.expression, {unit}, {whole - dividend + unit}));
    }
    open_.insert(open_.end(), {high, low});
    Solve(std::move(equations), with_digits);
    SolveLinear({WithSolved(dividend), ValueOf(whole)});
  }

  const Domain& domain_;
  const Terms unknowns_;
  Terms open_;
  Terms solved_;
  Terms values_;
  Facts& known_;
  int splits_ = 0;
};

}  // namespace

std::optional<Quotient> LowestQuotient(TermSpan terms, TermSpan variables) {
  std::optional<Quotient> lowest;
  for (Term root : terms) {
    Walk(root, [&](Term term) {
      if (!term.MentionsAny(variables)) return false;
      if (!term.Is(Kind::kDiv) || term[1].MentionsAny(variables) ||
          (lowest &&
           Leading(term[1]).Rank() >= Leading(lowest->divisor).Rank())) {
        return true;
      }
      if (const Term unit = UnitOf(term[0], variables)) {
        lowest = {term[0], term[1], unit};
      }
      return true;
    });
  }
  return lowest;
}

Terms Invert(const Domain& domain, std::vector<Equation> equations,
             Facts& known) {
  const Terms unknowns = FreshIndex(known.graph(), domain.variables().size());
  for (Equation& equation : equations) {
    equation.expression = domain.At(unknowns, equation.expression);
  }
  Inversion inversion(domain, unknowns, known);
  // A variable that has one value may have any weight, or none.
  for (auto [variable, unknown] : llvm::zip(domain.variables(), unknowns)) {
    if (const Term only = OnlyValue(domain, variable)) {
      inversion.Settle(unknown, only);
    }
  }
  inversion.Solve(std::move(equations), known);
  Terms point;
  for (Term unknown : unknowns) point.push_back(inversion.ValueOf(unknown));
  return point;
}

}  // namespace tileproof::launch
