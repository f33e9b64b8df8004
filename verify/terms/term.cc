#include "verify/terms/term.h"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/hash/hash.h"
#include "support/task.h"

namespace tileproof::prover {
namespace {

constexpr uint32_t kIdsPerTable = 512;

uint32_t NewestOperand(const Node& node) {
  uint32_t newest = 0;
  for (Term operand : node.operands) newest = std::max(newest, operand.id());
  return newest;
}

Terms FreeVariables(const Node& node) {
  Terms all;
  for (Term operand : node.operands) {
    if (operand.variables().empty()) continue;
    Terms merged;
    absl::c_set_union(all, operand.variables(), std::back_inserter(merged),
                      Older);
    all = std::move(merged);
  }
  const TermSpan bound = TermSpan(node.operands).first(node.binds);
  all.erase(std::remove_if(all.begin(), all.end(),
                           [&](Term variable) {
                             return absl::c_linear_search(bound, variable);
                           }),
            all.end());
  return all;
}

// Whether a light value reads an array that is another for each `index`, as the
// element of a tiled result reads its tile.
bool ReadsOwnArray(Term value, TermSpan index) {
  if (value.Is(Kind::kRead)) return value[0].MentionsAny(index);
  return value.sort().IsValue() &&
         absl::c_any_of(value.operands(), [&](Term operand) {
           return ReadsOwnArray(operand, index);
         });
}

// Each copy of such an array would be a new one, to be compared afresh.
uint32_t LambdaWeight(const Node& lambda) {
  const Term element = lambda.operands.back();
  return element.node().weight == Graph::kHeavy ||
                 ReadsOwnArray(element,
                               TermSpan(lambda.operands).first(lambda.binds))
             ? Graph::kHeavy
             : element.node().weight;
}

uint32_t Weight(const Node& node) {
  if (node.kind == Kind::kFold) return Graph::kHeavy;
  if (node.kind == Kind::kLambda) return LambdaWeight(node);
  if (node.sort == Sort::Int()) return 0;
  if (node.kind == Kind::kRead) return 1;
  uint32_t weight = 1;
  for (Term operand : node.operands) {
    if (operand.sort().IsValue() == node.sort.IsValue())
      weight += operand.node().weight;
  }
  return std::min(weight, Graph::kHeavy);
}

}  // namespace

bool Term::Mentions(Term variable) const {
  return absl::c_linear_search(variables(), variable);
}

bool Term::MentionsAny(TermSpan candidates) const {
  return absl::c_any_of(candidates,
                        [&](Term variable) { return Mentions(variable); });
}

Term Graph::Constant(Sort sort, int64_t value) {
  return Intern({.kind = Kind::kConstant, .sort = sort, .value = value});
}

Term Graph::Poison(Sort sort) {
  return Intern({.kind = Kind::kPoison, .sort = sort, .makes_poison = true});
}

Term Graph::Variable(Sort sort) {
  return Intern(
      {.kind = Kind::kVariable, .sort = sort, .value = variable_count_++});
}

int64_t Graph::NameNumber(std::string_view name) {
  return names_.try_emplace(name, names_.size()).first->second;
}

bool Graph::NodeEqual::operator()(const Node* a, const Node* b) const {
  return a->kind == b->kind && a->sort == b->sort && a->value == b->value &&
         a->operands == b->operands && a->numbers == b->numbers;
}

Term Graph::Intern(Node node) {
  CheckLimits();
  node.hash = absl::HashOf(node.kind, node.sort.kind, node.sort.width,
                           node.value, node.operands, node.numbers);
  interned_.resize(nodes_.size() / kIdsPerTable + 1);
  auto& table = interned_[NewestOperand(node) / kIdsPerTable];
  if (auto known = table.find(&node); known != table.end()) {
    return Term(*known);
  }
  node.graph = this;
  node.id = nodes_.size();
  node.variables = FreeVariables(node);
  node.weight = Weight(node);
  node.reads_data = node.kind == Kind::kAsInt;
  for (Term operand : node.operands) {
    node.reads_data |= operand.node().reads_data;
    node.makes_poison |= node.sort.IsValue() && operand.node().makes_poison;
  }
  Node& stored = nodes_.emplace_back(std::move(node));
  if (stored.kind == Kind::kVariable) stored.variables = {Term(&stored)};
  stored.mentions_state = absl::c_any_of(stored.variables, [](Term variable) {
    return variable.sort().IsValue();
  });
  // No variable is made twice.
  if (stored.kind != Kind::kVariable) table.insert(&stored);
  return Term(&stored);
}

}  // namespace tileproof::prover
