#include "verify/semantics/races.h"

#include <vector>

#include "absl/algorithm/container.h"
#include "verify/terms/condition.h"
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

}  // namespace

void DemandNoRaces(Executor& executor, mlir::Operation* loop, TermSpan counters,

                   TermSpan shared, absl::Span<const SymbolicAccess> accesses) {
  Graph& graph = executor.graph();
  Facts& around = executor.facts();
  const std::vector<SymbolicAccess> distinct = Distinct(accesses, shared);
  for (auto [i, write] : llvm::enumerate(distinct)) {
    if (!write.writes) continue;
    for (auto [j, access] : llvm::enumerate(distinct)) {
      if (access.object != write.object || (access.writes && j < i)) continue;
      OtherIteration other(counters[0]);
      Facts* both = write.facts;
      const Terms conditions = access.facts->Conditions(&around);
      for (Term condition : llvm::reverse(conditions)) {
        both = &both->With(other(condition));
      }
      executor.Add({.op = loop,
                    .what = "no two of its iterations race",
                    .facts = &both->With(
                        AllEqual(graph, write.index, other(access.index))),
                    .condition = AllEqual(graph, counters, other(counters))});
    }
  }
}

}  // namespace tileproof::prover
