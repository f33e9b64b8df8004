#include "verify/index/case_search.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/index/linear_system.h"
#include "verify/index/valuation.h"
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
  explicit CaseSearch(TermSpan conditions) : conditions_(conditions) {
    for (Term condition : conditions) Assume(condition, 0);
  }

  // Splits on the choices, depth first.
  std::optional<Reasons> Refute(int depth) {
    Finding found = Eliminate(constraints_);
    if (found.contradiction || IsSolution(found)) return found.contradiction;
    found = WithProducts(std::move(found));
    if (found.contradiction || IsSolution(found)) return found.contradiction;
    const size_t next = NextChoice(found);
    if (next == choices_.size() || depth == kMostSplits || budget_ <= 0) {
      return std::nullopt;
    }
    choices_[next].is_split = true;
    const std::optional<Reasons> reasons = RefuteEach(choices_[next], depth);
    choices_[next].is_split = false;
    return reasons;
  }

 private:
  struct Choice {
    Term options;
    Reasons reasons = 0;
    bool is_split = false;
  };
  // An atom, and whether a constraint would have it small.
  using Use = std::pair<Term, bool>;
  using Signs = TermMap<std::optional<Reasons>>;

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

  std::optional<Reasons> RefuteEach(Choice choice, int depth) {
    const Reasons split = Reasons{1} << depth;
    Reasons all = choice.reasons;
    for (Term option : choice.options.operands()) {
      const size_t constraints = constraints_.size();
      const size_t choices = choices_.size();
      const size_t explained = explained_.size();
      Assume(option, split);
      const std::optional<Reasons> reasons = Refute(depth + 1);
      constraints_.resize(constraints);
      choices_.resize(choices);
      explained_.resize(explained);
      // A contradiction that does not need this option refutes them all.
      if (!reasons || (*reasons & split) == 0) return reasons;
      all |= *reasons & ~split;
    }
    return all;
  }

  Finding Eliminate(const std::vector<Constraint>& constraints) {
    --budget_;
    return Solve(constraints);
  }

  // Most questions have the answer no, which one solution shows.
  bool IsSolution(const Finding& found) {
    if (!found.point) return false;
    Valuation there(*found.point, Valuation::Compound::kRecomputed);
    return absl::c_all_of(conditions_, [&](Term x) { return there.Meets(x); });
  }

  // The first that the point does not meet, or else the first.
  size_t NextChoice(const Finding& found) const {
    std::optional<Valuation> there;
    if (found.point) there.emplace(*found.point, Valuation::Compound::kAsGiven);
    size_t first = choices_.size();
    for (size_t i = 0; i < choices_.size(); ++i) {
      if (choices_[i].is_split || IsSettled(choices_[i].options)) continue;
      if (!there || !there->Meets(choices_[i].options)) return i;
      first = std::min(first, i);
    }
    return first;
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

  // The splits by which the atom is at least `least`, if it is.
  std::optional<Reasons> WhyAtomIsAtLeast(Term atom, int64_t least,
                                          const Finding& found, Signs& known) {
    if (found.point && found.point->contains(atom) &&
        found.point->at(atom) < least) {
      return std::nullopt;
    }
    const Term above = atom - least;
    const auto [sign, is_new] = known.try_emplace(above);
    if (!is_new) return sign->second;
    const Term further = above - 1;
    for (const auto& [expression, is_equality, reasons] : constraints_) {
      if (expression == above || expression == further) {
        return sign->second = reasons;
      }
    }
    constraints_.push_back({-above - 1});
    sign->second = Eliminate(constraints_).contradiction;
    constraints_.pop_back();
    return sign->second;
  }

  // The same of every factor.
  std::optional<Reasons> WhyAtLeast(Term monomial, int64_t least,
                                    const Finding& found, Signs& known) {
    Reasons all = 0;
    for (Term factor : Factors(monomial)) {
      const auto reasons = WhyAtomIsAtLeast(factor, least, found, known);
      if (!reasons) return std::nullopt;
      all |= *reasons;
    }
    return all;
  }

  // Multiplies constraints by non-negative monomials, where that relates
  // products that are there already: h < H gives h * W <= H * W - W. `found` is
  // what the constraints gave alone.
  Finding WithProducts(Finding found) {
    Terms products;
    for (const auto& [monomial, wanted_small] : explained_) {
      if (monomial.Is(Kind::kProduct)) products.push_back(monomial);
    }
    if (products.empty()) return found;
    std::vector<Constraint> extended = constraints_;
    Signs signs;
    for (Term product : products) {
      for (const int64_t least : {1, 0}) {
        if (const auto reasons = WhyAtLeast(product, least, found, signs)) {
          extended.push_back({product - least, false, *reasons});
          break;
        }
      }
    }
    const size_t most = extended.size() + kMostProductLemmas;
    for (Term multiplier : Multipliers(products)) {
      const Terms cofactors = Cofactors(multiplier, products);
      for (size_t i = 0; i < constraints_.size() && extended.size() < most;
           ++i) {
        Constraint lemma = constraints_[i];
        if (!HasOnly(lemma.expression, cofactors)) continue;
        const std::optional<Reasons> sign =
            lemma.is_equality ? Reasons{0}
                              : WhyAtLeast(multiplier, 0, found, signs);
        if (!sign) continue;
        lemma.expression = lemma.expression * multiplier;
        lemma.reasons |= *sign;
        extended.push_back(lemma);
      }
    }
    if (extended.size() == constraints_.size()) return found;
    Finding more = Eliminate(extended);
    if (!more.point) more.point = std::move(found.point);
    return more;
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

  // What gives one of the products when it is multiplied.
  static Terms Cofactors(Term multiplier, const Terms& products) {
    const Terms factors = Factors(multiplier);
    Terms cofactors;
    for (Term product : products) {
      if (product != multiplier &&
          absl::c_includes(product.operands(), factors, Older)) {
        cofactors.push_back(DivideExactly(product, multiplier).quotient);
      }
    }
    return cofactors;
  }

  static bool HasOnly(Term expression, const Terms& monomials) {
    const auto is_listed = [&](Term x) {
      return absl::c_linear_search(monomials, x);
    };
    return expression.Is(Kind::kSum)
               ? absl::c_all_of(expression.operands(), is_listed)
               : is_listed(expression);
  }

  TermSpan conditions_;
  std::vector<Constraint> constraints_;
  std::vector<Choice> choices_;
  std::vector<Use> explained_;
  int budget_ = kMostEliminations;
};

}  // namespace

bool IsKnownImpossible(TermSpan conditions) {
  return CaseSearch(conditions).Refute(0).has_value();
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
