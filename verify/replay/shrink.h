// Makes a counterexample as small as it can be.

#ifndef TILEPROOF_VERIFY_REPLAY_SHRINK_H_
#define TILEPROOF_VERIFY_REPLAY_SHRINK_H_

#include "absl/time/time.h"
#include "verify/replay/domain.h"
#include "verify/replay/hints.h"
#include "verify/replay/problem.h"
#include "verify/replay/trial.h"

namespace tileproof::replay {

// Lowers each variable while a fault stays, and then tries all sizes with a
// smaller sum, the smallest first, within a fixed amount of work. A witness on
// an empty tensor is the least telling, so sizes stop at 1.
Finding Shrink(const Problem& problem, const Hints& hints, const Domain& domain,
               Finding finding, absl::Time deadline);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_SHRINK_H_
