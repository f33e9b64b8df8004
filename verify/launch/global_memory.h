// Proves what a launch does to its buffers.

#ifndef TILEPROOF_VERIFY_LAUNCH_GLOBAL_MEMORY_H_
#define TILEPROOF_VERIFY_LAUNCH_GLOBAL_MEMORY_H_

#include <utility>
#include <vector>

#include "mlir/IR/Operation.h"
#include "verify/launch/kernel_run.h"
#include "verify/launch/memory.h"

namespace tileproof::launch {

// For each buffer that may be written, a lambda that it must refine afterwards.
using Expected = std::vector<std::pair<const Memory*, Term>>;

// Every access lies in its buffer, at offsets that the hardware reaches. Each
// element has at most one writer in the grid, which alone may read it, and ends
// as expected. `outside` holds the facts of the launch, without its grid.
bool ProveGlobalMemory(KernelRun& run, mlir::Operation* kernel,
                       const Expected& expected, Facts& outside);

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_GLOBAL_MEMORY_H_
