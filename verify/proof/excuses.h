// Obligations of a target that cannot be proved, but that the source has too.

#ifndef TILEPROOF_VERIFY_PROOF_EXCUSES_H_
#define TILEPROOF_VERIFY_PROOF_EXCUSES_H_

#include "verify/semantics/execution.h"
#include "verify/solver/solver.h"

namespace tileproof::prover {

// For a `part` of something that MLIR leaves open, such as a transfer from a
// negative index: whether the target does it only where the source does. If it
// is undefined, the source then is; if not, nothing is to be proved.
bool SourceLeavesOpenToo(Solver& solver, const Execution& source,
                         const Obligation& obligation, Term part);

// Whether the obligation is that a value is no poison, on pain of undefined
// behaviour. Of a pure op it only says that the semantics here end.
bool RulesOutPoison(const Obligation& obligation);

// For a value that may not be poison: whether the source uses the same as an
// address or a condition.
bool SourceSteersByItToo(Solver& solver, const Execution& source,
                         const Obligation& obligation);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_PROOF_EXCUSES_H_
