#include "verify/terms/substitute.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

class Substitution {
 public:
  Substitution(TermSpan variables, TermSpan replacements)
      : variables_(variables), replacements_(replacements) {}

  Term operator()(Term term) {
    if (!term.MentionsAny(variables_)) return term;
    if (term.Is(Kind::kVariable)) {
      return replacements_[absl::c_find(variables_, term) - variables_.begin()];
    }
    if (auto known = done_.find(term); known != done_.end()) {
      return known->second;
    }
    const Term result =
        MapOperands(Clashes(term) ? Freshen(term) : term,
                    [this](Term operand) { return (*this)(operand); });
    return done_[term] = result;
  }

 private:
  bool Clashes(Term term) const {
    const TermSpan bound = term.operands().first(term.node().binds);
    const auto is_bound = [&](Term other) { return other.MentionsAny(bound); };
    return !bound.empty() && (absl::c_any_of(variables_, is_bound) ||
                              absl::c_any_of(replacements_, is_bound));
  }

  TermSpan variables_;
  TermSpan replacements_;
  TermMap<Term> done_;
};

Term RebuildSum(Term sum, TermSpan operands) {
  Polynomial rebuilt(sum.graph(), sum.value());
  for (size_t i = 0; i < operands.size(); ++i) {
    rebuilt.Add(operands[i], sum.numbers()[i]);
  }
  return rebuilt.Build();
}

}  // namespace

Term Rebuild(Term term, TermSpan operands) {
  if (operands == term.operands()) return term;
  Graph& graph = term.graph();
  const size_t binds = term.node().binds;
  switch (term.kind()) {
    case Kind::kIte:
      return Ite(operands[0], operands[1], operands[2]);
    case Kind::kSum:
      return RebuildSum(term, operands);
    case Kind::kProduct:
      return Product(graph, operands);
    case Kind::kDiv:
      return FloorDiv(operands[0], operands[1]);
    case Kind::kNegativePart:
      return Min(operands[0], graph.Int(0));
    case Kind::kAsInt:
      return AsInt(operands[0]);
    case Kind::kNonNegative:
      return NonNegative(operands[0]);
    case Kind::kZero:
      return IsZero(operands[0]);
    case Kind::kNonZero:
      return Not(IsZero(operands[0]));
    case Kind::kAnd:
      return All(graph, operands);
    case Kind::kOr:
      return Any(graph, operands);
    case Kind::kFromInt:
      return FromInt(term.sort(), operands[0]);
    case Kind::kOp:
      return Compute(OperationOf(term), term.sort(), operands);
    case Kind::kRead:
      return Read(operands[0], operands.subspan(1));
    case Kind::kFold:
      return Fold(operands[0], operands[1], operands[2], operands[3],
                  operands[4]);
    case Kind::kLambda:
      return Lambda(operands.first(binds), operands.subspan(binds, binds),
                    operands.back());
    case Kind::kRecurrence:
      return Recurrence(operands[0], operands.subspan(1, binds - 1),
                        operands[binds], operands.subspan(binds + 1, binds - 1),
                        operands.last(binds - 1));
    case Kind::kFinalState:
      return FinalState(operands[0], term.value());
    case Kind::kConstant:
    case Kind::kVariable:
    case Kind::kPoison:
    case Kind::kInput:
    case Kind::kTable:
      break;
  }
  return term;
}

Term MapOperands(Term term, absl::FunctionRef<Term(Term)> map) {
  Terms operands;
  for (Term operand : term.operands()) operands.push_back(map(operand));
  return Rebuild(term, operands);
}

Term Substitute(Term term, TermSpan variables, TermSpan replacements) {
  return Substitution(variables, replacements)(term);
}

Term Freshen(Term binder) {
  const TermSpan bound = binder.operands().first(binder.node().binds);
  Terms fresh;
  for (Term variable : bound) {
    fresh.push_back(binder.graph().Variable(variable.sort()));
  }
  Substitution rename(bound, fresh);
  return MapOperands(binder, [&](Term operand) { return rename(operand); });
}

void Walk(Term root, absl::FunctionRef<bool(Term)> visit) {
  absl::flat_hash_set<Term> seen = {root};
  Terms pending = {root};
  while (!pending.empty()) {
    const Term term = pending.back();
    pending.pop_back();
    if (!visit(term)) continue;
    for (size_t i = term.operands().size(); i-- > 0;) {
      if (seen.insert(term[i]).second) pending.push_back(term[i]);
    }
  }
}

}  // namespace tileproof::prover
