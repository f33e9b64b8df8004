// Turns one symbolic iteration of a loop into the arrays that the loop leaves.
//
// An element that depends only on its own earlier value, and on elements that
// no earlier iteration changed, is a scalar fold; owner.h then removes the
// loops in which a single iteration writes it.

#ifndef TILEPROOF_VERIFY_LOOPS_SUMMARY_H_
#define TILEPROOF_VERIFY_LOOPS_SUMMARY_H_

#include <optional>

#include "absl/functional/function_ref.h"
#include "verify/index/facts.h"
#include "verify/solver/solver.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

struct LoopNest {
  Terms counters;  // Outermost first. Each runs over [0, its count).
  Terms counts;
  Terms states;   // Variables for the carried arrays, as an iteration starts.
  Terms initial;  // Lambdas: the arrays before the loop,
  Terms steps;    // and as an iteration ends.
};

// For a loop of one counter. One state may read what earlier iterations made of
// another, as the index of an argmax does the maximum: that is the other's fold
// up to here. No answer if such reads form a cycle, or stay within one state.
std::optional<Terms> SummariseSequential(Solver& solver, Facts& facts,
                                         const LoopNest& loop);

// Right if no two iterations race. Reports each read of an element other than
// the one being computed, which the caller must count among the accesses.
std::optional<Terms> SummariseParallel(
    Solver& solver, Facts& facts, const LoopNest& loop,
    absl::FunctionRef<void(Term read, Facts&)> report);

// Always right, but matched only by a loop that runs in lock step with it.
Terms KeepAsRecurrence(const LoopNest& loop);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_LOOPS_SUMMARY_H_
