// Compares two sequences position by position.

#ifndef TILEPROOF_VERIFY_EQUALITY_ALIGNMENT_H_
#define TILEPROOF_VERIFY_EQUALITY_ALIGNMENT_H_

#include <functional>

#include "verify/equality/matcher.h"
#include "verify/equality/sequence.h"
#include "verify/index/facts.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// The actions that leave a reduction as it is.
struct Idleness {
  Term exact;
  // Adding +0, which is idle only if `zero_is_harmless` says so; or null.
  Term plus_zero = {};
  std::function<bool()> zero_is_harmless = nullptr;
};

// Whether the target's action refines the source's at every position, and the
// actions by which one sequence is longer are idle.
bool SequencesAlign(Matcher& matcher, const Sequence& source,
                    const Sequence& target, const Idleness& idle, Facts& facts);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_ALIGNMENT_H_
