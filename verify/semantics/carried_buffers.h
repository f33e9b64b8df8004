// Loops that hand a new buffer to each next iteration, as bufferization makes
// them where it cannot work in place.

#ifndef TILEPROOF_VERIFY_SEMANTICS_CARRIED_BUFFERS_H_
#define TILEPROOF_VERIFY_SEMANTICS_CARRIED_BUFFERS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "verify/semantics/executor.h"

namespace tileproof::prover {

// Runs the block of a counted loop. Where it yields a buffer of
// its own for one that only the loop can reach, the contents are moved into
// that one, which nothing can tell apart.
absl::StatusOr<std::vector<Datum>> RunTripInPlace(Executor& executor,
                                                  mlir::Block& block,
                                                  std::vector<Datum> arguments);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_CARRIED_BUFFERS_H_
