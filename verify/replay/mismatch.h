// Finds an argument that two values read in different places.

#ifndef TILEPROOF_VERIFY_REPLAY_MISMATCH_H_
#define TILEPROOF_VERIFY_REPLAY_MISMATCH_H_

#include <optional>
#include <vector>

#include "verify/replay/cone.h"
#include "verify/replay/execution.h"
#include "verify/verdict.h"

namespace tileproof::replay {

// Gives the elements, and leaves their expressions to the prover. Reading the
// same elements in another order is no mismatch, unless they meet other
// partners.
std::optional<IndexMismatch> FindMismatch(
    const std::vector<Argument>& arguments, const Cone& source,
    const Cone& target);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MISMATCH_H_
