// Chooses which elements of an output to compare.

#ifndef TILEPROOF_VERIFY_REPLAY_SAMPLES_H_
#define TILEPROOF_VERIFY_REPLAY_SAMPLES_H_

#include <cstdint>
#include <vector>

#include "verify/replay/hints.h"
#include "verify/replay/machine/values.h"

namespace tileproof::replay {

// Up to `count` different indices of `tensor`, the likeliest to be wrong first:
// its corners, the ends of what was written to it, tile edges, and any others.
std::vector<Indices> ChooseSamples(const Shaped& tensor, const Hints& hints,
                                   int64_t count, uint64_t seed);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_SAMPLES_H_
