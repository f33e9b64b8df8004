#include "verify/proof/iterations.h"

#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

Terms DataReads(Term condition) {
  Terms reads;
  Walk(condition, [&](Term term) {
    if (term.Is(Kind::kRead)) reads.push_back(term);
    return !term.Is(Kind::kRead) &&
           (term.node().reads_data || term.sort().IsValue());
  });
  return reads;
}

// The value of `counter` at which `own` reads the element that `wanted` does.
Term Unify(Term counter, TermSpan own, TermSpan wanted) {
  for (Term a : own) {
    for (Term b : wanted) {
      if (a[0] != b[0]) continue;
      for (size_t i = 1; i < a.operands().size(); ++i) {
        const auto line = AsLine(a[i], counter);
        if (line && line->slope.AsConstant() > 0 &&
            line->rest.variables().empty()) {
          return FloorDiv(b[i] - line->rest, line->slope);
        }
      }
    }
  }
  return {};
}

}  // namespace

std::vector<Terms> GuessIterations(const std::vector<Counter>& own, Term known,
                                   const std::vector<Counter>& theirs,
                                   Term goal) {
  const Term zero = goal.graph().Int(0);
  const Terms variables = VariablesOf(own);
  std::vector<Terms> guesses;
  const auto add = [&](absl::FunctionRef<Term(size_t)> value_of) {
    Terms values;
    for (size_t i = 0; i < own.size(); ++i) {
      values.push_back(
          Substitute(value_of(i), TermSpan(variables).first(i), values));
    }
    if (!absl::c_linear_search(guesses, values)) {
      guesses.push_back(std::move(values));
    }
  };
  add([&](size_t) { return zero; });
  add([&](size_t i) { return own[i].count - 1; });
  // Most rewrites leave the outer loops as they were.
  add([&](size_t i) { return i < theirs.size() ? theirs[i].variable : zero; });
  const Terms reads = DataReads(known), wanted = DataReads(goal);
  add([&](size_t i) {
    const Term value = Unify(variables[i], reads, wanted);
    return value ? value : zero;
  });
  return guesses;
}

Terms VariablesOf(const std::vector<Counter>& counters) {
  Terms variables;
  for (const Counter& counter : counters) variables.push_back(counter.variable);
  return variables;
}

}  // namespace tileproof::prover
