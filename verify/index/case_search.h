// Range reasoning without a solver: explains quotients, minima, choices and
// products by linear constraints, and splits cases where it must.

#ifndef TILEPROOF_VERIFY_INDEX_CASE_SEARCH_H_
#define TILEPROOF_VERIFY_INDEX_CASE_SEARCH_H_

#include "verify/terms/term.h"

namespace tileproof::prover {

// True only if no integers meet all the conditions, which are best given with
// the most telling first. It gives up after a fixed amount of work.
bool IsKnownImpossible(TermSpan conditions);

// What a quotient, a negative part, a choice or a value read as an integer is
// known to meet, in terms of its operands. True for any other atom.
Term DefinitionOf(Term atom);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_INDEX_CASE_SEARCH_H_
