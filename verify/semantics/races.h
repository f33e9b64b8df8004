// The obligations that make a parallel loop free of races.

#ifndef TILEPROOF_VERIFY_SEMANTICS_RACES_H_
#define TILEPROOF_VERIFY_SEMANTICS_RACES_H_

#include "absl/types/span.h"
#include "verify/semantics/executor.h"

namespace tileproof::prover {

// Demands that whenever two accesses touch one element of a shared object, and
// one of them writes, they belong to the same iteration. The executor's facts
// are those around the loop, and no variable of the loop is older than its
// first counter.
void DemandNoRaces(Executor& executor, mlir::Operation* loop, TermSpan counters,
                   TermSpan counts,

                   TermSpan shared, absl::Span<const SymbolicAccess> accesses);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_RACES_H_
