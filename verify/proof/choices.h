// Rewrites of all that a run gives. Where a source may give any of several
// values, a proof may pick one.

#ifndef TILEPROOF_VERIFY_PROOF_CHOICES_H_
#define TILEPROOF_VERIFY_PROOF_CHOICES_H_

#include "verify/proof/outputs.h"

namespace tileproof::prover {

// With an unknown function for each float sum or product that may be reordered.
// If two runs still match, each of the target's orders is one of the source's.
FunctionRun WithOpaqueReordering(const FunctionRun& run);

// The source, with a float for each approximated function of constants that the
// target no longer calls: the nearest, or one next to it that the target has.
FunctionRun WithNearestConstants(const FunctionRun& source,
                                 const FunctionRun& target);

// With a constant for each integer op that has but one value, as range analysis
// would make it. Such an op may lie under others that Z3 does not know.
FunctionRun WithKnownConstants(const FunctionRun& run, Matcher& matcher);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_PROOF_CHOICES_H_
