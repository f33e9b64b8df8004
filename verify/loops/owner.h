// Finds the one iteration of a loop that writes an element. With tiles of 8,
// the fold "for t: if 8t <= i < 8t + 8 then acc = f(t)" becomes f(i div 8).

#ifndef TILEPROOF_VERIFY_LOOPS_OWNER_H_
#define TILEPROOF_VERIFY_LOOPS_OWNER_H_

#include "verify/index/facts.h"
#include "verify/solver/solver.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// A condition on indices alone that holds whenever `step` is not simply
// `accumulator`.
Term ChangeCondition(Term step, Term accumulator);

// A positive number by which `root` divides the counter, or null.
Term FindRadix(Solver& solver, Facts& inside, Term root, Term counter);

// Equals Fold(counter, accumulator, count, initial, step) under the facts. The
// loop is gone if a guessed iteration is proved to be the only one that changes
// the accumulator.
Term FoldByOwner(Solver& solver, Facts& facts, Term counter, Term accumulator,
                 Term count, Term initial, Term step);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_LOOPS_OWNER_H_
