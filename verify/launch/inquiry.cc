#include "verify/launch/inquiry.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::launch {

bool IsLinear(Term root) {
  bool is_linear = true;
  Walk(root, [&](Term term) {
    return is_linear &= !term.Is(prover::Kind::kProduct) &&
                        !term.Is(prover::Kind::kNegativePart);
  });
  return is_linear;
}

namespace {

// For d > 0, x >= 0 is x div d >= 0. That takes a number apart digit by digit,
// where its radices are sizes: (a*B + b)*C + c < A*B*C becomes a < A.
bool FollowsByDigits(Facts& facts, Term condition) {
  if (facts.Implies(condition)) return true;
  if (!condition.Is(prover::Kind::kNonNegative)) return false;
  Terms tried;
  for (const auto& summand : prover::Polynomial(condition[0]).summands) {
    if (!summand.monomial.Is(prover::Kind::kProduct)) continue;
    for (Term radix : summand.monomial.operands()) {
      if (absl::c_linear_search(tried, radix)) continue;
      tried.push_back(radix);
      const auto [high, low] = DivideExactly(condition[0], radix);
      for (const int64_t carry : {0, -1}) {
        if (IsLinear(low) &&
            facts.Implies(InRange(low - radix * carry, radix))) {
          return FollowsByDigits(facts, NonNegative(high + carry));
        }
      }
    }
  }
  return false;
}

// The signs that digits show of what `condition` divides, as when a number in
// several radices is dealt out to a loop over the grid.
Facts& WithSignsOfDividends(Facts& facts, Term condition) {
  Facts* more = &facts;
  Walk(condition, [&](Term term) {
    if (!term.Is(prover::Kind::kDiv) || IsLinear(term[0])) return true;
    const Term varying = term[0] - prover::Polynomial(term[0]).constant;
    for (Term sign :
         {Positive(varying), Positive(-varying), NonNegative(varying)}) {
      if (!FollowsByDigits(facts, sign)) continue;
      more = &more->With(sign);
      break;
    }
    return true;
  });
  return *more;
}

}  // namespace

bool Inquiry::Implies(Facts& facts, Term condition) {
  if (facts.Implies(condition)) return true;
  condition = facts.Simplify(condition);
  Facts* more = &WithSignsOfDividends(facts, condition);
  // One part, once shown, may be what the others need.
  Terms left;
  for (Term part : Conjuncts(condition)) {
    if (FollowsByDigits(*more, part)) {
      more = &more->With(part);
    } else {
      left.push_back(part);
    }
  }
  return more->Implies(All(facts.graph(), left));
}

bool Inquiry::Proves(Facts& facts, Term condition) {
  if (Implies(facts, condition)) return true;
  if (condition.IsFalse() && facts.IsKnownEmpty()) return true;
  return !solver_.OutOfTime() && solver_.Proves(facts, condition);
}

bool Inquiry::ProvesWithinLimits(Facts& facts, Term condition) {
  return absl::c_all_of(Conjuncts(condition), [&](Term part) {
    if (facts.Implies(part)) return true;
    if (absl::c_linear_search(limits_, facts.Simplify(part))) return true;
    // One limit is nearly always enough, and far quicker than all.
    const Term broken = Not(facts.Simplify(part));
    Facts& failing = facts.With(broken);
    const Terms around = failing.ConditionsAround(broken);
    const Term all = All(graph_, around);
    for (const bool simple : {true, false}) {
      for (Term limit : limits_) {
        if (limit.MentionsAny(all.variables()) && IsLinear(limit) == simple &&
            failing.Implies(Not(limit))) {
          return true;
        }
      }
    }
    return Proves(WithEverything(facts), part);
  });
}

Facts& Inquiry::WithChoices(Facts& facts) {
  Facts* more = &facts;
  for (Term choice : choices_) {
    const Term decided = facts.Simplify(choice);
    if (!decided.Is(prover::Kind::kOr)) more = &more->With(decided);
  }
  return *more;
}

bool Inquiry::Require(Facts& facts, Term condition, mlir::Operation* op,
                      std::string_view what) {
  return absl::c_all_of(Conjuncts(condition), [&](Term part) {
    return Proves(facts, part) ||
           Fail(op, absl::StrCat("could not prove that ", what),
                facts.With(Not(part)));
  });
}

bool Inquiry::Fail(mlir::Operation* op, std::string reason, Facts& facts) {
  if (!doubt_) doubt_ = {op, std::move(reason), &facts};
  return false;
}

}  // namespace tileproof::launch
