#include "verify/semantics/races.h"

#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/loops/owner.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// The same terms in another iteration.
class OtherIteration {
 public:
  explicit OtherIteration(Term first_counter) : first_(first_counter) {}

  Term operator()(Term term) {
    for (Term variable : term.variables()) {
      if (Older(variable, first_) || absl::c_linear_search(own_, variable))
        continue;
      own_.push_back(variable);
      other_.push_back(term.graph().Variable(variable.sort()));
    }
    return Substitute(term, own_, other_);
  }

  Terms operator()(TermSpan terms) {
    Terms others;
    for (Term term : terms) others.push_back((*this)(term));
    return others;
  }

 private:
  Term first_;
  Terms own_;
  Terms other_;
};

// Leaves out each access that an earlier one, or a write, stands for.
std::vector<SymbolicAccess> Distinct(absl::Span<const SymbolicAccess> accesses,
                                     TermSpan shared) {
  std::vector<SymbolicAccess> distinct;
  for (const SymbolicAccess& access : accesses) {
    if (!absl::c_linear_search(shared, access.object)) continue;
    const auto same =
        absl::c_find_if(distinct, [&](const SymbolicAccess& other) {
          return other.object == access.object && other.facts == access.facts &&
                 other.index == access.index;
        });
    if (same == distinct.end()) {
      distinct.push_back(access);
    } else if (access.writes) {
      *same = access;
    }
  }
  return distinct;
}

// The counters, with each that the writes divide spelt in its digits.
class Digits {
 public:
  Digits(Executor& executor, TermSpan counters, TermSpan counts,
         const std::vector<SymbolicAccess>& accesses)
      : counters_(counters),
        values_(counters.begin(), counters.end()),
        digits_(values_) {
    Graph& graph = executor.graph();
    ranges_ = {AllInRange(graph, counters, counts)};
    for (size_t i = 0; i < digits_.size();) {
      Facts& inside = executor.facts().With(All(graph, Of(ranges_)));
      Term radix;
      for (const SymbolicAccess& access : accesses) {
        for (Term index : Of(access.index)) {
          if (!radix)
            radix = FindRadix(executor.solver(), inside, inside.Simplify(index),
                              digits_[i]);
        }
      }
      if (!radix || digits_.size() == kMostDigits || !IsOfDigits(radix)) {
        ++i;
        continue;
      }
      const Term whole = std::exchange(digits_[i], graph.Variable());
      const Term low =
          *digits_.insert(digits_.begin() + i + 1, graph.Variable());
      for (Terms* terms : {&values_, &ranges_}) {
        for (Term& term : *terms)
          term = Substitute(term, {whole}, {digits_[i] * radix + low});
      }
      ranges_.push_back(InRange(low, radix));
    }
  }

  Terms Of(TermSpan terms) const {
    Terms spelt;
    for (Term term : terms)
      spelt.push_back(Substitute(term, counters_, values_));
    return spelt;
  }

  // What holds at an access, oldest first.
  Terms Conditions(const SymbolicAccess& access, const Facts& around) const {
    Terms conditions(ranges_.rbegin(), ranges_.rend());
    const Terms own = Of(access.facts->Conditions(&around));
    conditions.insert(conditions.end(), own.rbegin(), own.rend());
    return conditions;
  }

  // Empty unless some counter has several.
  TermSpan digits() const {
    return digits_.size() > counters_.size() ? digits_ : TermSpan();
  }

 private:
  static constexpr size_t kMostDigits = 12;

  bool IsOfDigits(Term radix) const {
    return absl::c_all_of(radix.variables(), [&](Term variable) {
      return Older(variable, counters_[0]) ||
             absl::c_linear_search(digits_, variable);
    });
  }

  TermSpan counters_;
  Terms values_;
  Terms digits_;
  Terms ranges_;
};

}  // namespace

void DemandNoRaces(Executor& executor, mlir::Operation* loop, TermSpan counters,
                   TermSpan counts, TermSpan shared,
                   absl::Span<const SymbolicAccess> accesses) {
  Graph& graph = executor.graph();
  Facts& around = executor.facts();
  const std::vector<SymbolicAccess> distinct = Distinct(accesses, shared);
  const Digits digits(executor, counters, counts, distinct);
  for (auto [i, write] : llvm::enumerate(distinct)) {
    if (!write.writes) continue;
    for (auto [j, access] : llvm::enumerate(distinct)) {
      if (access.object != write.object || (access.writes && j < i)) continue;
      OtherIteration other(counters[0]);
      Terms meet = digits.Conditions(write, around);
      llvm::append_range(meet, other(digits.Conditions(access, around)));
      meet.push_back(AllEqual(graph, digits.Of(write.index),
                              other(digits.Of(access.index))));
      Term same =
          AllEqual(graph, digits.Of(counters), other(digits.Of(counters)));
      // Once a digit is known to agree, so does the radix that it selects.
      for (Term digit : digits.digits()) {
        if (!around.WithEach(meet).Implies(Equal(digit, other(digit))))
          continue;
        for (Term& condition : meet)
          condition = Substitute(condition, {other(digit)}, {digit});
        same = Substitute(same, {other(digit)}, {digit});
      }
      executor.Add({.op = loop,
                    .what = "no two of its iterations race",
                    .facts = &around.WithEach(meet),
                    .condition = same});
    }
  }
}

}  // namespace tileproof::prover
