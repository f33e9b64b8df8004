// A loop that carries several scalars, which may read each other as the place
// of a maximum reads the maximum.

#ifndef TILEPROOF_VERIFY_LOOPS_COUPLED_H_
#define TILEPROOF_VERIFY_LOOPS_COUPLED_H_

#include <cstdint>

#include "verify/terms/term.h"

namespace tileproof::prover {

// The last value of each of `accumulators`, the variables that `steps` are in.
// It is a fold, unless some that it reads are in a cycle; then it is one state
// of a recurrence.
Terms FoldTogether(Term counter, TermSpan accumulators, Term count,
                   TermSpan initial, TermSpan steps);

inline constexpr int64_t kLongestCoupledUnrolling = 64;

// Writes out each such recurrence of no more iterations than that.
Term UnrollCoupled(Term root);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_LOOPS_COUPLED_H_
