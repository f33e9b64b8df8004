// Matches reductions whose loops differ.

#ifndef TILEPROOF_VERIFY_EQUALITY_REDUCTIONS_H_
#define TILEPROOF_VERIFY_EQUALITY_REDUCTIONS_H_

#include "verify/equality/matcher.h"
#include "verify/index/facts.h"
#include "verify/terms/scalar.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// Tries the two below. One-sided, and means what Matcher::Refines means.
bool MatchReductions(Matcher& matcher, Term source, Term target, Facts& facts);

// Both sides apply the same updates to one accumulator, in the same order. That
// needs no law of the update. `combiner` is the op that they end with.
bool MatchInOrder(Matcher& matcher, Term source, Term target,
                  ScalarOperation combiner, Facts& facts);

// Both sides combine the same operands, in any grouping and order. That needs
// an associative and commutative op, or the allowance to take it as one.
bool MatchRegrouped(Matcher& matcher, Term source, Term target,
                    ScalarOperation combiner, Facts& facts);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_REDUCTIONS_H_
