#include "verify/launch/digits.h"

#include <iterator>

#include "absl/algorithm/container.h"
#include "verify/launch/invert.h"
#include "verify/terms/index.h"

namespace tileproof::launch {
namespace {

using prover::Kind;

bool HasQuotientBy(Term expression, Term divisor) {
  bool found = false;
  Walk(expression, [&](Term term) {
    found |= term.Is(Kind::kDiv) && term[1] == divisor;
    return !found;
  });
  return found;
}

bool HasNoProduct(Term condition) {
  return !condition.Is(Kind::kNonNegative) ||
         absl::c_none_of(condition[0].operands(),
                         [](Term x) { return x.Is(Kind::kProduct); });
}

// x >= 0 is x div d >= 0, which for d*n - d*q - r - 1 no longer mentions r.
Term ByWholeDigits(Term condition, Term divisor, Term low, Facts& facts) {
  if (!condition.Is(Kind::kNonNegative) || !condition.Mentions(low)) {
    return condition;
  }
  const Term whole = facts.Simplify(FloorDiv(condition[0], divisor));
  return whole.Mentions(low) || HasQuotientBy(whole, divisor)
             ? condition
             : NonNegative(whole);
}

}  // namespace

Digits::Digits(const Domain& domain, TermSpan terms)
    : variables_(domain.variables().begin(), domain.variables().end()),
      values_(variables_),
      open_(variables_),
      conditions_(domain.facts().Conditions(&domain.outside())),
      outside_(&domain.outside()),
      facts_(&domain.facts()) {
  absl::c_reverse(conditions_);
  for (int splits = 0; splits < kMostSplits; ++splits) {
    // A quotient by a size may show only in a mask, as that of a padded row
    // does.
    Terms all = In(terms);
    absl::c_remove_copy_if(conditions_, std::back_inserter(all), HasNoProduct);
    if (!Split(all)) break;
  }
}

bool Digits::Split(TermSpan terms) {
  const std::optional<Quotient> quotient = LowestQuotient(terms, open_);
  if (!quotient) return false;
  const auto [dividend, divisor, unit] = *quotient;
  if (!facts_->Implies(Positive(divisor))) return false;
  Graph& graph = outside_->graph();
  const Term high = graph.Variable();
  const Term low = graph.Variable();
  const Terms meanings =
      Out({FloorDiv(dividend, divisor), Mod(dividend, divisor)});
  digits_.insert(digits_.end(), {high, low});
  meanings_.insert(meanings_.end(), meanings.begin(), meanings.end());
  *absl::c_find(open_, unit) = high;
  open_.push_back(low);

  const Term value = high * divisor + low - (dividend - unit);
  for (Term& old : values_) old = Substitute(old, {unit}, {value});
  for (Term variable : open_) {
    if (dividend.Mentions(variable) && !divisor.AsConstant())
      absorbed_.push_back(variable);
  }
  Terms conditions = {InRange(low, divisor)};
  if (facts_->Implies(NonNegative(dividend))) {
    conditions.push_back(NonNegative(high));
  }
  facts_ = &outside_->WithEach(conditions);
  for (Term old : conditions_) {
    for (Term part :
         Conjuncts(facts_->Simplify(Substitute(old, {unit}, {value})))) {
      conditions.push_back(ByWholeDigits(part, divisor, low, *facts_));
      if (!conditions.back().IsTrue())
        facts_ = &facts_->With(conditions.back());
    }
  }
  conditions_ = conditions;
  return true;
}

Facts& Digits::FactsAbout(TermSpan terms) const {
  Terms unused;
  for (Term variable : absorbed_) {
    if (absl::c_none_of(terms, [&](Term x) { return x.Mentions(variable); })) {
      unused.push_back(variable);
    }
  }
  if (unused.empty()) return *facts_;
  Facts* facts = outside_;
  for (Term condition : conditions_) {
    if (!condition.MentionsAny(unused)) facts = &facts->With(condition);
  }
  return *facts;
}

bool Digits::ProveAbout(TermSpan terms,
                        absl::FunctionRef<bool(Facts&)> proves) const {
  Facts& fewer = FactsAbout(terms);
  return proves(fewer) || (&fewer != facts_ && proves(*facts_));
}

Term Digits::In(Term term) const {
  return facts_->Simplify(Substitute(term, variables_, values_));
}

Terms Digits::In(TermSpan terms) const {
  Terms converted;
  for (Term term : terms) converted.push_back(In(term));
  return converted;
}

Terms Digits::Out(TermSpan terms) const {
  Terms converted;
  for (Term term : terms)
    converted.push_back(Substitute(term, digits_, meanings_));
  return converted;
}

}  // namespace tileproof::launch
