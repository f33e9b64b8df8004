// Conditions on integer expressions, in negation normal form.

#ifndef TILEPROOF_VERIFY_TERMS_CONDITION_H_
#define TILEPROOF_VERIFY_TERMS_CONDITION_H_

#include "verify/terms/term.h"

namespace tileproof::prover {

Term NonNegative(Term expression);
Term Positive(Term expression);
Term IsZero(Term expression);
Term Equal(Term a, Term b);
Term Less(Term a, Term b);
Term LessEqual(Term a, Term b);
// 0 <= position < size.
Term InRange(Term position, Term size);

Term Not(Term condition);
Term And(Term a, Term b);
Term Or(Term a, Term b);
Term Implies(Term premise, Term conclusion);
Term All(Graph& graph, TermSpan conditions);
Term Any(Graph& graph, TermSpan conditions);

// The same of every dimension.
Term AllEqual(Graph& graph, TermSpan a, TermSpan b);
Term AllInRange(Graph& graph, TermSpan index, TermSpan sizes);
Term AllPositive(Graph& graph, TermSpan sizes);
Term AllNonNegative(Graph& graph, TermSpan sizes);

// The operands of a conjunction; of anything else, itself.
Terms Conjuncts(Term condition);

// A choice between two terms of any one sort.
Term Ite(Term condition, Term then, Term otherwise);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_CONDITION_H_
