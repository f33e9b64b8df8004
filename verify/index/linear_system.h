// Fourier-Motzkin elimination over the integers: the quick way to see that a
// few linear constraints contradict each other.

#ifndef TILEPROOF_VERIFY_INDEX_LINEAR_SYSTEM_H_
#define TILEPROOF_VERIFY_INDEX_LINEAR_SYSTEM_H_

#include <cstdint>
#include <optional>

#include "absl/types/span.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// A set of case splits, one bit each.
using Reasons = uint64_t;

struct Constraint {
  Term expression;  // Is zero, or else non-negative.
  bool is_equality = false;
  Reasons reasons = 0;  // The splits that it rests on.
};

// One-sided, so it may hold neither.
struct Finding {
  // If no integers meet the constraints, the splits that this rests on.
  std::optional<Reasons> contradiction;
  // A value for each monomial that meets them. It only guides a search.
  std::optional<TermMap<int64_t>> point;
};

// Takes each monomial as an unknown of its own.
Finding Solve(absl::Span<const Constraint> constraints);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_INDEX_LINEAR_SYSTEM_H_
