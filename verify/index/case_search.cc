#include "verify/index/case_search.h"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/index/linear_system.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

constexpr int kMostEliminations = 400;
constexpr int kMostSplits = 64;  // The bits of Reasons.
constexpr size_t kMostProductLemmas = 48;

Term IsQuotient(Term quotient, Term dividend, Term divisor) {
  const Term remainder = dividend - quotient * divisor;
  return Implies(Positive(divisor),
                 And(NonNegative(remainder), Less(remainder, divisor)));
}

class CaseSearch {
 public:
  void Assume(Term condition, Reasons reasons) {
    switch (condition.kind()) {
      case Kind::kAnd:
        for (Term operand : condition.operands()) Assume(operand, reasons);
        break;
      case Kind::kOr:
        choices_.push_back({condition, reasons});
        break;
      case Kind::kNonZero:
        Assume(Or(Positive(condition[0]), Positive(-condition[0])), reasons);
        break;
      case Kind::kConstant:
        if (condition.IsFalse()) {
          constraints_.push_back({condition.graph().Int(-1), false, reasons});
        }
        break;
      default:
        Constrain({condition[0], condition.Is(Kind::kZero), reasons});
    }
  }

  // Splits on the choices from `next` on, depth first.
  std::optional<Reasons> Refute(size_t next, int depth) {
    if (auto reasons = Eliminate(constraints_)) return reasons;
    if (auto reasons = RefuteWithProducts()) return reasons;
    while (next < choices_.size() && IsSettled(choices_[next].options)) ++next;
    if (next == choices_.size() || depth == kMostSplits || budget_ <= 0) {
      return std::nullopt;
    }
    const Choice choice = choices_[next];
    const Reasons split = Reasons{1} << depth;
    Reasons all = choice.reasons;
    for (Term option : choice.options.operands()) {
      const size_t constraints = constraints_.size();
      const size_t choices = choices_.size();
      const size_t explained = explained_.size();
      Assume(option, split);
      const std::optional<Reasons> reasons = Refute(next + 1, depth + 1);
      constraints_.resize(constraints);
      choices_.resize(choices);
      explained_.resize(explained);
      // A contradiction that does not need this option refutes them all.
      if (!reasons || (*reasons & split) == 0) return reasons;
      all |= *reasons & ~split;
    }
    return all;
  }

 private:
  struct Choice {
    Term options;
    Reasons reasons = 0;
  };
  // An atom, and whether a constraint would have it small.
  using Use = std::pair<Term, bool>;

  std::optional<Reasons> Eliminate(const std::vector<Constraint>& constraints) {
    --budget_;
    return FindContradiction(constraints);
  }

  bool IsSettled(Term options) const {
    return absl::c_any_of(options.operands(), [&](Term option) {
      return option.Is(Kind::kNonNegative) && IsConstraint(option[0]);
    });
  }

  bool IsConstraint(Term expression) const {
    return absl::c_any_of(constraints_, [&](const Constraint& known) {
      return known.expression == expression;
    });
  }

  void Constrain(Constraint constraint) {
    constraints_.push_back(constraint);
    const Term sum = constraint.expression;
    if (!sum.Is(Kind::kSum)) return Explain(sum, constraint.is_equality);
    for (size_t i = 0; i < sum.operands().size(); ++i) {
      Explain(sum[i], constraint.is_equality || sum.numbers()[i] < 0);
    }
  }

  bool IsNew(Use use) {
    if (absl::c_linear_search(explained_, use)) return false;
    explained_.push_back(use);
    return true;
  }

  void Explain(Term monomial, bool wanted_small) {
    if (monomial.Is(Kind::kVariable)) return;
    if (monomial.Is(Kind::kNegativePart)) {
      return ExplainNegativePart(monomial, wanted_small);
    }
    if (!IsNew({monomial, false})) return;
    if (monomial.Is(Kind::kProduct)) {
      for (Term factor : monomial.operands()) Explain(factor, true);
      return;
    }
    Assume(DefinitionOf(monomial), 0);
    if (monomial.Is(Kind::kDiv) && !monomial[1].AsConstant()) {
      RelateQuotients(monomial);
    }
  }

  // Only its lower bound takes a split, and most constraints do not need that.
  void ExplainNegativePart(Term atom, bool wanted_small) {
    if (IsNew({atom, false})) {
      for (Term bound : {-atom, atom[0] - atom})
        constraints_.push_back({bound});
      for (const auto& [monomial, coefficient] : Polynomial(atom[0]).summands) {
        Explain(monomial, coefficient < 0);
      }
    }
    if (wanted_small && IsNew({atom, true})) {
      Assume(Or(NonNegative(atom), LessEqual(atom[0], atom)), 0);
    }
  }

  // Rounding up or toward zero divides x - 1 or -x in place of x. The quotients
  // are then next to each other, and each case makes their products linear.
  void RelateNeighbours(Term a, Term b) {
    const Term divisor = a[1];
    for (const int64_t sign : {1, -1}) {
      const auto [whole, rest] = DivideExactly(a[0] - b[0] * sign, divisor);
      if (!whole.AsConstant() || !rest.AsConstant()) continue;
      const Term gap = a - b * sign - whole;
      const Term two = a.graph().Int(2);
      Terms cases = {
          Not(Positive(divisor)),
          And(LessEqual(gap, -two), LessEqual(gap * divisor, divisor * -2)),
          And(LessEqual(two, gap), LessEqual(divisor * 2, gap * divisor))};
      for (const int64_t near : {-1, 0, 1}) {
        cases.push_back(
            And(IsZero(gap - near), Equal(gap * divisor, divisor * near)));
      }
      Assume(Any(a.graph(), cases), 0);
    }
  }

  void RelateQuotients(Term quotient) {
    for (size_t i = 0; i < explained_.size(); ++i) {
      const Term other = explained_[i].first;
      if (!other.Is(Kind::kDiv) || other == quotient) continue;
      if (other[1] == quotient[1]) RelateNeighbours(quotient, other);
      if (other[0] != quotient[0]) continue;
      // x div (a * b) is also (x div a) div b.
      for (auto [fine, coarse] :
           {std::pair(other, quotient), std::pair(quotient, other)}) {
        const auto [ratio, rest] = DivideExactly(coarse[1], fine[1]);
        if (!rest.IsConstant(0)) continue;
        Assume(Implies(Positive(fine[1]), IsQuotient(coarse, fine, ratio)), 0);
      }
    }
  }

  // The splits by which every factor is at least `least`, if it is.
  std::optional<Reasons> WhyAtLeast(Term monomial, int64_t least,
                                    TermMap<std::optional<Reasons>>& known) {
    Reasons all = 0;
    for (Term factor : Factors(monomial)) {
      const Term below = -factor + (least - 1);
      if (!known.contains(below)) {
        constraints_.push_back({below});
        known[below] = Eliminate(constraints_);
        constraints_.pop_back();
      }
      if (!known[below]) return std::nullopt;
      all |= *known[below];
    }
    return all;
  }

  // Multiplies constraints by non-negative monomials, where that relates
  // products that are there already: h < H gives h * W <= H * W - W.
  std::optional<Reasons> RefuteWithProducts() {
    Terms products;
    for (const auto& [monomial, wanted_small] : explained_) {
      if (monomial.Is(Kind::kProduct)) products.push_back(monomial);
    }
    if (products.empty()) return std::nullopt;
    std::vector<Constraint> extended = constraints_;
    TermMap<std::optional<Reasons>> signs;
    for (Term product : products) {
      for (const int64_t least : {1, 0}) {
        if (const auto reasons = WhyAtLeast(product, least, signs)) {
          extended.push_back({product - least, false, *reasons});
          break;
        }
      }
    }
    const size_t most = extended.size() + kMostProductLemmas;
    for (Term multiplier : Multipliers(products)) {
      for (size_t i = 0; i < constraints_.size() && extended.size() < most;
           ++i) {
        Constraint lemma = constraints_[i];
        if (!StaysWithin(lemma.expression, multiplier, products)) continue;
        const std::optional<Reasons> sign =
            lemma.is_equality ? Reasons{0} : WhyAtLeast(multiplier, 0, signs);
        if (!sign) continue;
        lemma.expression = lemma.expression * multiplier;
        lemma.reasons |= *sign;
        extended.push_back(lemma);
      }
    }
    if (extended.size() == constraints_.size()) return std::nullopt;
    return Eliminate(extended);
  }

  // Each product without one of its factors, and each factor.
  static Terms Multipliers(const Terms& products) {
    Terms multipliers;
    for (Term product : products) {
      for (Term factor : product.operands()) {
        for (Term part : {factor, DivideExactly(product, factor).quotient}) {
          if (!absl::c_linear_search(multipliers, part)) {
            multipliers.push_back(part);
          }
        }
      }
    }
    return multipliers;
  }

  static bool StaysWithin(Term expression, Term multiplier,
                          const Terms& products) {
    const Terms extra = Factors(multiplier);
    return absl::c_all_of(Polynomial(expression).summands, [&](auto summand) {
      Terms factors = Factors(summand.monomial);
      factors.insert(factors.end(), extra.begin(), extra.end());
      absl::c_sort(factors, Older);
      return absl::c_any_of(products, [&](Term product) {
        return product.operands() == TermSpan(factors);
      });
    });
  }

  std::vector<Constraint> constraints_;
  std::vector<Choice> choices_;
  std::vector<Use> explained_;
  int budget_ = kMostEliminations;
};

}  // namespace

bool IsKnownImpossible(TermSpan conditions) {
  CaseSearch search;
  for (Term condition : conditions) search.Assume(condition, 0);
  return search.Refute(0, 0).has_value();
}

Term DefinitionOf(Term atom) {
  Graph& graph = atom.graph();
  switch (atom.kind()) {
    case Kind::kDiv:
      return IsQuotient(atom, atom[0], atom[1]);
    case Kind::kNegativePart:
      return Ite(NonNegative(atom[0]), IsZero(atom), Equal(atom, atom[0]));
    case Kind::kIte:
      return Ite(atom[0], Equal(atom, atom[1]), Equal(atom, atom[2]));
    case Kind::kAsInt:
      if (const int width = atom[0].sort().width; width < 63) {
        const int64_t half = int64_t{1} << (width - 1);
        return InRange(atom + half, graph.Int(2 * half));
      }
      break;
    default:
      break;
  }
  return graph.Bool(true);
}

}  // namespace tileproof::prover
