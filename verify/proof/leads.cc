#include "verify/proof/leads.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr size_t kMostLeads = 2;

// The integer that a scalar argument holds, if the condition depends on it.
Term ValueIn(Term condition, const Argument& argument) {
  if (!argument.shape.empty() || argument.input.sort().IsFloat()) return {};
  const Term value = AsInt(Read(argument.input, {}));
  bool found = false;
  Walk(condition, [&](Term term) {
    found |= term == value;
    return term.node().reads_data;
  });
  return found ? value : Term();
}

// Calls `value_of` on each term of a lead.
Lead MakeLead(const std::vector<Argument>& arguments, const Doubt& doubt,
              Term condition, absl::FunctionRef<int64_t(Term)> value_of) {
  const auto values_of = [&](TermSpan terms) {
    std::vector<int64_t> values;
    for (Term term : terms) values.push_back(value_of(term));
    return values;
  };
  Lead lead;
  for (const Argument& argument : arguments) {
    ArgumentLead& own = lead.arguments.emplace_back();
    own.sizes = values_of(argument.shape);
    if (argument.layout) {
      own.strides = values_of(argument.layout->strides);
      own.offset = value_of(argument.layout->offset);
    }
    if (Term value = ValueIn(condition, argument)) own.value = value_of(value);
  }
  lead.output = doubt.output;
  lead.index = values_of(doubt.index);

  return lead;
}

// Sizes of 1 and all else 0, if that will do. Starting Z3 takes longer than
// most refutations.
std::optional<Solver::Model> PlainestModel(TermSpan sizes, Term condition,
                                           TermSpan wanted) {
  const auto value_of = [&](Term term) {
    Terms values;
    for (Term variable : term.variables()) {
      if (variable.sort() != Sort::Int()) return term;
      values.push_back(
          term.graph().Int(absl::c_linear_search(sizes, variable) ? 1 : 0));
    }
    return Substitute(term, term.variables(), values);
  };
  if (!value_of(condition).IsTrue()) return std::nullopt;
  Solver::Model model;
  for (Term term : wanted) {
    const std::optional<int64_t> value = value_of(term).AsConstant();
    if (!value) return std::nullopt;
    model[term] = *value;
  }
  return model;
}

}  // namespace

std::optional<Solver::Model> FindSmallModel(
    Solver& solver, const std::vector<Argument>& arguments, Term condition,
    TermSpan wanted) {
  Graph& graph = condition.graph();
  Terms sizes;
  for (const Argument& argument : arguments) {
    absl::c_copy_if(argument.shape, std::back_inserter(sizes),
                    [](Term size) { return !size.AsConstant(); });
  }
  if (auto model = PlainestModel(sizes, condition, wanted)) return model;
  if (sizes.empty()) return solver.FindModel(condition, wanted);
  for (const auto& [least, most] : {std::pair(1, 8), {1, 300}, {0, 1 << 20}}) {
    Terms conditions = {condition};
    for (Term size : sizes) {
      conditions.push_back(InRange(size - least, graph.Int(most)));
    }
    if (auto model = solver.FindModel(All(graph, conditions), wanted))
      return model;
  }
  return std::nullopt;
}

std::vector<Lead> FindLeads(Solver& solver,
                            const std::vector<Argument>& arguments,
                            Term defined, const Doubt& doubt) {
  // Those that say what differs come first.
  std::vector<Suspect> suspects = doubt.suspects;
  absl::c_stable_partition(suspects, [](const Suspect& suspect) {
    return !suspect.condition.IsTrue();
  });
  suspects.resize(std::min(suspects.size(), kMostLeads));
  std::vector<Lead> leads;
  for (const auto& [facts, differs] : suspects) {
    const Term condition =
        And(All(defined.graph(), facts->Conditions()), And(defined, differs));
    Terms wanted;
    MakeLead(arguments, doubt, condition, [&](Term term) {
      wanted.push_back(term);
      return 0;
    });
    if (auto model = FindSmallModel(solver, arguments, condition, wanted)) {
      leads.push_back(MakeLead(arguments, doubt, condition,
                               [&](Term term) { return model->at(term); }));
    }
  }
  return leads;
}

}  // namespace tileproof::prover
