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
  // Whether it may then come before other actions too, and not only last.
  bool anywhere = false;
};

// Whether the action of a source, or of a target, is idle under the facts.
bool IsIdle(Matcher& matcher, Term action, bool is_source, const Idleness& idle,
            Facts& facts);

// Whether `check` passes where the condition holds, or it never does.
bool Wherever(Matcher& matcher, Facts& facts, Term condition,
              absl::FunctionRef<bool(Facts&)> check);

// Whether the target's action refines the source's at every position, and the
// actions by which one sequence is longer are idle.
bool SequencesAlign(Matcher& matcher, const Sequence& source,
                    const Sequence& target, const Idleness& idle, Facts& facts);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_ALIGNMENT_H_
