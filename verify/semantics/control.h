// Loops and branches, whichever op spells them. Memory is carried through them
// along with their own values.

#ifndef TILEPROOF_VERIFY_SEMANTICS_CONTROL_H_
#define TILEPROOF_VERIFY_SEMANTICS_CONTROL_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "mlir/IR/Operation.h"
#include "verify/semantics/executor.h"
#include "verify/semantics/loop_code.h"
#include "verify/terms/scalar.h"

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

// Runs a sequential loop that carries any data, and gives them as it ends. Only
// a short one may change which memrefs it carries.
using CarryingBody = absl::FunctionRef<absl::StatusOr<std::vector<Datum>>(
    Term counter, std::vector<Datum> carried)>;
absl::StatusOr<std::vector<Datum>> RunCarrying(Executor& executor,
                                               const LoopCode& code, Term count,
                                               const std::vector<Datum>& start,
                                               CarryingBody body);

// What a reduction makes of its total so far and one more value.
struct Combiner {
  Term total;  // A variable.
  Term value;  // Another.
  Term next;
};

// Runs a parallel loop whose scalar results each combine, in any order, one
// operand of its block's terminator from every iteration. It binds them.
absl::Status RunReducing(
    Executor& executor, mlir::Operation* op, TermSpan counts, TermSpan initial,
    std::vector<Combiner> combiners,
    absl::FunctionRef<void(TermSpan counters)> bind_variables);

// A piece of code, which gives the values that it passes on.
using Passage = absl::FunctionRef<absl::StatusOr<std::vector<Datum>>()>;

// A loop that runs `header`, and for as long as `condition` then holds, `body`
// and `header` again.
struct WhileLoop {
  LoopCode code;
  mlir::Block* header;
  mlir::Value condition;
  Passage body;           // Gives the header's next arguments,
  mlir::ValueRange next;  // which are these.
};
// Afterwards the header's values are those of its last run. The loop must count
// to a bound, or be short and known to end.
absl::Status RunWhile(Executor& executor, const WhileLoop& loop,
                      std::vector<Datum> initial);

// Runs a region of any number of blocks, and gives what it returns or yields.
absl::StatusOr<std::vector<Datum>> RunRegion(Executor& executor,
                                             mlir::Region& region,
                                             std::vector<Datum> arguments);

// Runs a loop whose block takes the variable and then `initial`'s successors,
// and binds the op's results.
absl::Status RunForLoop(Executor& executor, mlir::Operation* op, Term lower,
                        Term upper, Term step, mlir::ValueRange initial);

// One of two scalars, or of two arrays whose shapes may differ.
Term Merge(Term condition, Term then, Term otherwise);

// Runs each side where it is taken, and merges what they give and write.
absl::StatusOr<std::vector<Datum>> RunEither(Executor& executor, Term condition,
                                             Passage then, Passage otherwise);

// Runs an op once for each of the alternatives that its operand `memref` has.
absl::Status RunOnEachAlternative(Executor& executor, mlir::Operation* op,
                                  mlir::Value memref);

// Runs an op with a then and an optional else region, and binds its results.
absl::Status RunBranch(Executor& executor, mlir::Operation* op, Term condition);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_CONTROL_H_
