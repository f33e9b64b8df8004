#include "verify/terms/condition.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "absl/algorithm/container.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

constexpr int64_t kLargestScaled = int64_t{1} << 48;

Term Comparison(Kind kind, Term expression) {
  return expression.graph().Intern(
      {.kind = kind, .sort = Sort::Bool(), .operands = {expression}});
}

Term Junction(Graph& graph, Kind kind, TermSpan conditions) {
  const int64_t deciding = kind == Kind::kOr ? 1 : 0;
  Terms operands;
  for (Term condition : conditions) {
    if (condition.IsConstant(deciding)) return condition;
    if (condition.Is(kind)) {
      absl::c_copy(condition.operands(), std::back_inserter(operands));
    } else if (!condition.AsConstant()) {
      operands.push_back(condition);
    }
  }
  absl::c_sort(operands, Older);
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  if (operands.empty()) return graph.Bool(deciding == 0);
  if (operands.size() == 1) return operands[0];
  return graph.Intern(
      {.kind = kind, .sort = Sort::Bool(), .operands = std::move(operands)});
}

template <typename Make>
Term AllOf(Graph& graph, size_t count, Make make) {
  Terms conditions;
  for (size_t i = 0; i < count; ++i) conditions.push_back(make(i));
  return All(graph, conditions);
}

}  // namespace

Term NonNegative(Term expression) {
  Polynomial sum(expression);
  if (sum.summands.empty()) return sum.graph->Bool(sum.constant >= 0);
  sum.DivideBy(sum.Content());
  // A bound on x div d is one on x.
  if (const auto [atom, sign] = sum.summands[0];
      sum.summands.size() == 1 && atom.Is(Kind::kDiv) &&
      atom[1].AsConstant() > 0 &&
      std::abs(sum.constant) < kLargestScaled / atom[1].value()) {
    return sign > 0 ? NonNegative(atom[0] + atom[1] * sum.constant)
                    : Less(atom[0], atom[1] * (sum.constant + 1));
  }
  return Comparison(Kind::kNonNegative, sum.Build());
}

Term IsZero(Term expression) {
  Polynomial sum(expression);
  if (sum.summands.empty()) return sum.graph->Bool(sum.constant == 0);
  const int64_t content = sum.Content();
  if (sum.constant % content != 0) return sum.graph->Bool(false);
  sum.DivideBy(sum.summands[0].coefficient < 0 ? -content : content);
  return Comparison(Kind::kZero, sum.Build());
}

Term Positive(Term expression) { return NonNegative(expression - 1); }
Term Equal(Term a, Term b) { return IsZero(a - b); }
Term Less(Term a, Term b) { return Positive(b - a); }
Term LessEqual(Term a, Term b) { return NonNegative(b - a); }

Term InRange(Term position, Term size) {
  if (size.IsConstant(1)) return IsZero(position);
  return And(NonNegative(position), Less(position, size));
}

Term Not(Term condition) {
  Graph& graph = condition.graph();
  switch (condition.kind()) {
    case Kind::kConstant:
      return graph.Bool(condition.IsFalse());
    case Kind::kNonNegative:
      return Positive(-condition[0]);
    case Kind::kZero:
      return Comparison(Kind::kNonZero, condition[0]);
    case Kind::kNonZero:
      return Comparison(Kind::kZero, condition[0]);
    default:
      Terms negated;
      for (Term operand : condition.operands()) negated.push_back(Not(operand));
      return condition.Is(Kind::kAnd) ? Any(graph, negated)
                                      : All(graph, negated);
  }
}

Term And(Term a, Term b) { return All(a.graph(), {a, b}); }
Term Or(Term a, Term b) { return Any(a.graph(), {a, b}); }
Term Implies(Term premise, Term conclusion) {
  return Or(Not(premise), conclusion);
}

Term All(Graph& graph, TermSpan conditions) {
  return Junction(graph, Kind::kAnd, conditions);
}

Term Any(Graph& graph, TermSpan conditions) {
  return Junction(graph, Kind::kOr, conditions);
}

Term AllEqual(Graph& graph, TermSpan a, TermSpan b) {
  if (a.size() != b.size()) return graph.Bool(false);
  return AllOf(graph, a.size(), [&](size_t i) { return Equal(a[i], b[i]); });
}

Term AllInRange(Graph& graph, TermSpan index, TermSpan sizes) {
  return AllOf(graph, index.size(),
               [&](size_t i) { return InRange(index[i], sizes[i]); });
}

Term AllPositive(Graph& graph, TermSpan sizes) {
  return AllOf(graph, sizes.size(),
               [&](size_t i) { return Positive(sizes[i]); });
}

Term AllNonNegative(Graph& graph, TermSpan sizes) {
  return AllOf(graph, sizes.size(),
               [&](size_t i) { return NonNegative(sizes[i]); });
}

Terms Conjuncts(Term condition) {
  if (condition.Is(Kind::kAnd)) return condition.node().operands;
  if (condition.IsTrue()) return {};
  return {condition};
}

Term Ite(Term condition, Term then, Term otherwise) {
  if (condition.IsTrue() || then == otherwise) return then;
  if (condition.IsFalse()) return otherwise;
  if (then.sort() == Sort::Bool()) {
    return Or(And(condition, then), And(Not(condition), otherwise));
  }
  if (then.Is(Kind::kIte) && then[2] == otherwise) {
    return Ite(And(condition, then[0]), then[1], otherwise);
  }
  return condition.graph().Intern({.kind = Kind::kIte,
                                   .sort = then.sort(),
                                   .operands = {condition, then, otherwise}});
}

}  // namespace tileproof::prover
