// Float extrema and rounded quotients, spelled out as --arith-expand does it.

#ifndef TILEPROOF_VERIFY_EQUALITY_EXPANSIONS_H_
#define TILEPROOF_VERIFY_EQUALITY_EXPANSIONS_H_

#include "verify/equality/matcher.h"

namespace tileproof::prover {

// One-sided, and means what Matcher::Refines means. Z3 would take long over the
// quotients, and cannot choose which zero the source's maxnumf gives.
bool MatchExpansions(Matcher& matcher, Term source, Term target, Facts& facts);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_EXPANSIONS_H_
