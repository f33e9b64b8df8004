#include "verify/proof/assumptions.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "verify/equality/by_data.h"
#include "verify/equality/matcher.h"
#include "verify/proof/iterations.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// For each of `own`, the one of `others` that runs as often, or else 0.
Terms PairByCounts(const std::vector<Counter>& own, std::vector<Counter> others,
                   Facts& facts) {
  Terms variables;
  Terms values;
  for (const auto& [variable, count] : own) {
    const Term wanted = facts.Simplify(Substitute(count, variables, values));
    const auto found = absl::c_find_if(others, [&](const Counter& other) {
      return facts.Simplify(other.count) == wanted;
    });
    variables.push_back(variable);
    values.push_back(found == others.end() ? facts.graph().Int(0)
                                           : found->variable);
    if (found != others.end()) others.erase(found);
  }
  return values;
}

// Tries every size at one value, apart from those that others determine.
bool HoldsOnASample(Facts& facts, Term condition) {
  const Terms values = facts.Simplify(condition.variables());
  return absl::c_any_of(std::array<int64_t, 3>{1, 64, 0}, [&](int64_t size) {
    const Term reduced = Substitute(condition, condition.variables(), values);
    const Terms sizes(reduced.variables().size(), facts.graph().Int(size));
    return Substitute(reduced, reduced.variables(), sizes).IsTrue();
  });
}

}  // namespace

const std::vector<Assumptions::Rule>& Assumptions::Rules() {
  if (rules_) return *rules_;
  rules_.emplace();
  Graph& graph = source_.facts->graph();
  for (const Obligation& obligation : source_.obligations) {
    if (!obligation.assumable) continue;
    Terms open = Conjuncts(obligation.condition);
    open.erase(std::remove_if(open.begin(), open.end(),
                              [&](Term part) {
                                return part.MentionsState() ||
                                       obligation.facts->Implies(part);
                              }),
               open.end());
    const Term premise =
        All(graph, obligation.facts->Conditions(obligation.outermost));
    if (open.empty() || premise.MentionsState()) continue;
    rules_->push_back({obligation.counters, premise, All(graph, open)});
  }
  return *rules_;
}

std::vector<Assumptions::Instance> Assumptions::Instances(
    Term goal, const std::vector<Counter>& counters) {
  std::vector<Instance> instances;
  for (const Rule& rule : Rules()) {
    const Terms variables = VariablesOf(rule.counters);
    for (const Terms& values :
         GuessIterations(rule.counters, rule.conclusion, counters, goal)) {
      const Instance instance{Substitute(rule.premise, variables, values),
                              Substitute(rule.conclusion, variables, values)};
      if (instance.conclusion.IsTrue() || instance.premise.IsFalse()) continue;
      if (absl::c_none_of(instances, [&](const Instance& other) {
            return other.premise == instance.premise &&
                   other.conclusion == instance.conclusion;
          })) {
        instances.push_back(instance);
      }
    }
  }
  return instances;
}

bool Assumptions::Prove(Facts& facts, Term condition,
                        const std::vector<Counter>& counters) {
  if (solver_.OutOfTime()) return false;
  if (facts.Implies(condition)) return true;
  // A dispatch has the loops of a forall, but in another order.
  for (const Rule& rule : Rules()) {
    if (counters.empty() || rule.counters.empty()) continue;
    const Terms variables = VariablesOf(rule.counters);
    const Terms values = PairByCounts(rule.counters, counters, facts);
    const Term conclusion = Substitute(rule.conclusion, variables, values);
    if (absl::c_linear_search(Conjuncts(conclusion), condition) &&
        facts.Implies(Substitute(rule.premise, variables, values))) {
      return true;
    }
  }
  Facts* known = &facts;
  Terms conditional;
  for (const auto& [premise, conclusion] : Instances(condition, counters)) {
    if (!facts.Implies(premise) && !HoldsOfSameData(facts, premise)) {
      conditional.push_back(Implies(premise, conclusion));
    } else if (!known->Implies(conclusion)) {
      known = &known->With(conclusion);
    }
  }
  if (known->Implies(condition)) return true;
  known = &known->With(All(facts.graph(), conditional));
  return solver_.Proves(known->With(OfSameData(*known, condition)), condition);
}

bool Assumptions::HoldsOfSameData(Facts& facts, Term premise) {
  if (!premise.node().reads_data) return false;
  const Matcher matcher(solver_, *source_.facts, {}, /*patience=*/0);
  return facts.Implies(WithDataOf(
      premise, All(facts.graph(), facts.Conditions()),
      [&](Term a, Term b) { return matcher.AreEqual(a, b, facts); }));
}

Term Assumptions::OfSameData(Facts& facts, Term goal) {
  const Matcher matcher(solver_, *source_.facts, {}, /*patience=*/0);
  Terms restated;
  for (Term own : goal.node().reads_data ? facts.Conditions() : Terms()) {
    const Term theirs = WithDataOf(own, goal, [&](Term a, Term b) {
      return matcher.AreEqual(a, b, facts);
    });
    if (theirs != own) restated.push_back(theirs);
  }
  return All(facts.graph(), restated);
}

Term Assumptions::OnArguments() {
  Terms conditions = source_.facts->Conditions();
  for (const auto& [premise, conclusion] :
       Instances(source_.facts->graph().Bool(true), {})) {
    conditions.push_back(Implies(premise, conclusion));
  }
  return All(source_.facts->graph(), conditions);
}

bool Assumptions::CanHold() {
  const Term all =
      rules_ ? OnArguments()
             : All(source_.facts->graph(), source_.facts->Conditions());
  return HoldsOnASample(*source_.facts, all) || solver_.FindModel(all, {});
}

}  // namespace tileproof::prover
