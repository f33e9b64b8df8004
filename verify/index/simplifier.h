// The rewrite rules that need ranges. Reached through Facts::Simplify.

#ifndef TILEPROOF_VERIFY_INDEX_SIMPLIFIER_H_
#define TILEPROOF_VERIFY_INDEX_SIMPLIFIER_H_

#include "verify/index/facts.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

class Simplifier {
 public:
  explicit Simplifier(Facts& facts) : facts_(facts) {}

  Term Run(Term term);
  // Simplifies what a condition compares, without trying to decide it.
  Term Operands(Term condition);

 private:
  bool Holds(Term condition);
  Term Decide(Term condition);
  Term Choice(Term ite);
  Term NegativePart(Term operand);
  Term Quotient(Term dividend, Term divisor);
  Term SplitQuotient(Term dividend, Term divisor);
  Term PeelFactor(Term dividend, Term divisor);
  Term Loop(Term fold);

  Facts& facts_;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_INDEX_SIMPLIFIER_H_
