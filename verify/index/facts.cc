#include "verify/index/facts.h"

#include <iterator>
#include <memory>

#include "absl/algorithm/container.h"
#include "verify/index/case_search.h"
#include "verify/index/simplifier.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {

Facts& Facts::With(Term condition) {
  if (auto known = extensions_.find(condition); known != extensions_.end()) {
    return *known->second;
  }
  Facts* facts = this;
  for (Term conjunct : Conjuncts(condition)) {
    for (Term part : Conjuncts(Simplifier(*facts).Operands(conjunct))) {
      facts = &facts->Child(part);
    }
  }
  extensions_[condition] = facts;
  return *facts;
}

Facts& Facts::WithEach(TermSpan conditions) {
  Facts* facts = this;
  for (Term condition : conditions) facts = &facts->With(condition);
  return *facts;
}

Facts& Facts::Child(Term condition) {
  std::unique_ptr<Facts>& child = children_[condition];
  if (child) return *child;
  child = std::make_unique<Facts>(graph_);
  child->parent_ = this;
  child->condition_ = condition;
  if (!condition.Is(Kind::kZero)) return *child;
  // Solving for the newest variable leaves terms in the oldest: the sizes.
  const TermSpan variables = condition.variables();
  if (absl::c_any_of(variables, [&](Term v) { return bool(ValueOf(v)); })) {
    return *child;
  }
  for (size_t i = variables.size(); i-- > 0;) {
    if (variables[i].sort().IsValue()) continue;
    const auto line = AsLine(condition[0], variables[i]);
    if (line && (line->slope.IsConstant(1) || line->slope.IsConstant(-1))) {
      child->solved_variable_ = variables[i];
      child->solved_value_ = -line->rest * line->slope;
      break;
    }
  }
  return *child;
}

Term Facts::ValueOf(Term variable) const {
  for (const Facts* facts = this; facts; facts = facts->parent_) {
    if (facts->solved_variable_ == variable) return facts->solved_value_;
  }
  return {};
}

Terms Facts::Conditions(const Facts* ancestor) const {
  Terms conditions;
  for (const Facts* facts = this; facts != ancestor && facts->parent_;
       facts = facts->parent_) {
    conditions.push_back(facts->condition_);
  }
  return conditions;
}

Terms Facts::ConditionsAround(Term term) const {
  Terms variables(term.variables().begin(), term.variables().end());
  bool reads_data = term.node().reads_data;
  Terms others = Conditions();
  Terms around;
  for (size_t before = SIZE_MAX; before != around.size();) {
    before = around.size();
    for (Term& other : others) {
      if (!other || !(other.IsFalse() || other.MentionsAny(variables) ||
                      (reads_data && other.node().reads_data))) {
        continue;
      }
      for (Term variable : other.variables()) {
        if (!absl::c_linear_search(variables, variable)) {
          variables.push_back(variable);
        }
      }
      reads_data |= other.node().reads_data;
      around.push_back(std::exchange(other, Term()));
    }
  }
  return around;
}

bool Facts::MentionsAny(TermSpan variables) const {
  for (const Facts* facts = this; facts->parent_; facts = facts->parent_) {
    if (facts->condition_.MentionsAny(variables)) return true;
  }
  return false;
}

bool Facts::Excludes(Term condition) {
  if (condition.AsConstant()) return condition.IsFalse();
  if (auto known = excluded_.find(condition); known != excluded_.end()) {
    return known->second;
  }
  const Term negation = Not(condition);
  for (const Facts* facts = this; facts; facts = facts->parent_) {
    if (facts->condition_ == negation) return true;
    if (facts->condition_ == condition) return false;
    const auto known = facts->excluded_.find(condition);
    if (known != facts->excluded_.end() && known->second) return true;
  }
  Terms conditions = {condition};
  absl::c_copy(ConditionsAround(condition), std::back_inserter(conditions));
  return excluded_[condition] = IsKnownImpossible(conditions);
}

bool Facts::Implies(Term condition) {
  // An equality, once shown, may be what simplifies the next: a quotient's does
  // a remainder's.
  Terms equalities;
  return absl::c_all_of(Conjuncts(condition), [&](Term conjunct) {
    const Term simple = Simplifier(*this).Operands(conjunct);
    if (!Excludes(Not(simple)) &&
        (equalities.empty() ||
         !With(All(graph_, equalities)).Implies(conjunct)))
      return false;
    if (simple.Is(Kind::kZero)) equalities.push_back(simple);
    return true;
  });
}

bool Facts::IsKnownEmpty() { return IsKnownImpossible(Conditions()); }

Term Facts::Simplify(Term term) {
  if (term.Is(Kind::kConstant)) return term;
  if (auto known = simplified_.find(term); known != simplified_.end()) {
    return known->second;
  }
  const Term simple = Simplifier(*this).Run(term);
  simplified_.try_emplace(simple, simple);
  return simplified_[term] = simple;
}

Terms Facts::Simplify(TermSpan terms) {
  Terms simple;
  for (Term term : terms) simple.push_back(Simplify(term));
  return simple;
}

}  // namespace tileproof::prover
