// Visits the places where a term reads the arrays that a loop carries.

#ifndef TILEPROOF_VERIFY_LOOPS_STATE_READS_H_
#define TILEPROOF_VERIFY_LOOPS_STATE_READS_H_

#include "absl/functional/function_ref.h"
#include "verify/index/facts.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// Replaces each read of one of `states` by what `replace` returns for it, given
// the facts under which that read takes part in the term. Null if that is too
// much work.
Term ReplaceStateReads(Term term, Facts& facts, TermSpan states,
                       absl::FunctionRef<Term(Term read, Facts&)> replace);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_LOOPS_STATE_READS_H_
