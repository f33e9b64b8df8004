// Turns a finding into what the user is told.

#ifndef TILEPROOF_VERIFY_REPLAY_WITNESS_H_
#define TILEPROOF_VERIFY_REPLAY_WITNESS_H_

#include <optional>
#include <vector>

#include "verify/replay/problem.h"
#include "verify/replay/trial.h"
#include "verify/verdict.h"

namespace tileproof::replay {

// The arguments of `input`, which must be valid.
std::vector<ArgumentValue> Export(const Problem& problem, Input input);

// Runs the finding once more, tracing its values. None if it does not recur.
std::optional<Refuted> Explain(const Problem& problem, const Finding& finding);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_WITNESS_H_
