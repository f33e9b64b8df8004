// Loops and branches, whichever op spells them. Memory is carried through them
// along with their own values.

#ifndef TILEPROOF_VERIFY_SEMANTICS_CONTROL_H_
#define TILEPROOF_VERIFY_SEMANTICS_CONTROL_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "mlir/IR/Operation.h"
#include "verify/semantics/executor.h"

namespace tileproof::prover {

struct LoopIteration {
  Terms counters;
  Terms arrays;  // The carried arrays as it starts.
  // What stands for each of them among accesses; empty if the loop is unrolled.
  Terms objects;
};

// Runs one iteration, and gives the carried arrays as it ends.
using LoopBody = absl::FunctionRef<absl::StatusOr<Terms>(const LoopIteration&)>;

// Both run the body once on symbols, and give the final arrays. `op` holds all
// that the body does to memory. A short sequential loop may be unrolled
// instead.
absl::StatusOr<Terms> RunSequential(Executor& executor, mlir::Operation* op,
                                    Term count, TermSpan initial,
                                    LoopBody body);
// The target's iterations must not race; the source's are assumed not to.
absl::StatusOr<Terms> RunParallel(Executor& executor, mlir::Operation* op,
                                  TermSpan counts, TermSpan initial,
                                  LoopBody body);

// How often `for (i = lower; i < upper; i += step)` runs; none if negative.
Term TripCount(Executor& executor, Term lower, Term upper, Term step);

// Runs a loop whose block takes the variable and then `initial`'s successors,
// and binds the op's results.
absl::Status RunForLoop(Executor& executor, mlir::Operation* op, Term lower,
                        Term upper, Term step, mlir::ValueRange initial);

// One of two scalars, or of two arrays whose shapes may differ.
Term Merge(Term condition, Term then, Term otherwise);

// Runs an op with a then and an optional else region, and binds its results.
absl::Status RunBranch(Executor& executor, mlir::Operation* op, Term condition);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_CONTROL_H_
