// What a source needs in all iterations of its loops is used at a few, as Z3 is
// given no quantifiers.

#ifndef TILEPROOF_VERIFY_PROOF_ITERATIONS_H_
#define TILEPROOF_VERIFY_PROOF_ITERATIONS_H_

#include <vector>

#include "verify/semantics/execution.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// Values for the counters `own`, at which what `known` says may be of use for
// `goal`, in loops with the counters `theirs`: the first iteration, the last,
// the same, and the one that reads the same element.
std::vector<Terms> GuessIterations(const std::vector<Counter>& own, Term known,
                                   const std::vector<Counter>& theirs,
                                   Term goal);

Terms VariablesOf(const std::vector<Counter>& counters);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_PROOF_ITERATIONS_H_
