#include "verify/launch/domain.h"

#include "llvm/ADT/STLExtras.h"
#include "verify/terms/index.h"

namespace tileproof::launch {
namespace {

using prover::Kind;

// x < min(a, b) is x < a and x < b, which takes no case split.
Term WithoutMinima(Term condition) {
  if (condition.Is(Kind::kAnd)) return MapOperands(condition, WithoutMinima);
  if (!condition.Is(Kind::kNonNegative)) return condition;
  for (const auto& [atom, scale] : prover::Polynomial(condition[0]).summands) {
    if (!atom.Is(Kind::kNegativePart) || scale < 0) continue;
    const Term rest = condition[0] - atom * scale;
    return And(WithoutMinima(NonNegative(rest)),
               WithoutMinima(NonNegative(rest + atom[0] * scale)));
  }
  return condition;
}

// The counts of tiles that `count` may be a product of. Each rounds up, so it
// is a quotient, or one more than a quotient.
Terms TileCountsIn(Term count) {
  Terms counts;
  Walk(count, [&](Term term) {
    if (!term.Is(Kind::kProduct)) return true;
    for (Term factor : term.operands()) {
      if (!factor.Is(Kind::kDiv) || llvm::is_contained(counts, factor))
        continue;
      counts.insert(counts.end(), {factor + 1, factor});
    }
    return false;
  });
  return counts;
}

}  // namespace

Domain Domain::Over(Term variable, Term count) const {
  Domain wider = *this;
  // Range reasoning does not see that a positive product has no factor 0.
  Graph& graph = count.graph();
  for (Term size : count.variables()) {
    if (Substitute(count, {size}, {graph.Int(0)}).IsConstant(0) &&
        facts_->Implies(NonNegative(size))) {
      wider = wider.Where(Positive(size));
    }
  }
  Facts& inside = wider.facts_->With(InRange(variable, count));
  for (Term tiles : TileCountsIn(count)) {
    if (facts_->Implies(NonNegative(tiles)) &&
        inside.Implies(Not(IsZero(tiles)))) {
      wider = wider.Where(Positive(tiles));
    }
  }
  wider = wider.Where(InRange(variable, count));
  wider.variables_.push_back(variable);
  return wider;
}

Domain Domain::OverEach(TermSpan index, TermSpan counts) const {
  Domain wider = *this;
  for (size_t i = 0; i < index.size(); ++i) {
    if (!index[i].AsConstant()) wider = wider.Over(index[i], counts[i]);
  }
  return wider;
}

Domain Domain::Where(Term condition) const {
  Domain part = *this;
  for (Term conjunct : Conjuncts(WithoutMinima(condition))) {
    if (part.facts_->Implies(conjunct)) continue;
    part.conditions_.push_back(conjunct);
    part.facts_ = &part.facts_->With(conjunct);
  }
  return part;
}

Terms Domain::At(TermSpan point, TermSpan terms) const {
  Terms values;
  for (Term term : terms) values.push_back(At(point, term));
  return values;
}

Terms AnyIndex(Graph& graph, TermSpan shape) {
  Terms index;
  for (Term size : shape) {
    index.push_back(size.IsConstant(1) ? graph.Int(0) : graph.Variable());
  }
  return index;
}

}  // namespace tileproof::launch
