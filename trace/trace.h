// Checks every step of a pipeline, from the IR that it printed.

#ifndef TILEPROOF_TRACE_TRACE_H_
#define TILEPROOF_TRACE_TRACE_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "trace/dump.h"
#include "trace/trace_step.h"
#include "verify/check.h"

namespace tileproof {

// The modules are those that the step's check compared, or null.
using Inspector = std::function<void(const TraceStep&, mlir::ModuleOp source,
                                     mlir::ModuleOp target)>;

struct TraceOptions {
  CheckOptions check;
  std::string function;  // The only one to follow, if it is not empty.
  int threads = 0;       // 0 is one for each core.
  // Called as checks end, by one thread at a time.
  std::function<void(int done, int total)> progress = [](int, int) {};
  // If set, called at the end on each step, in order.
  Inspector inspect = {};
};

// Returns the steps in the order of the dumps, however many threads check them.
absl::StatusOr<std::vector<TraceStep>> Trace(const std::vector<Dump>& dumps,
                                             const TraceOptions& options);

}  // namespace tileproof

#endif  // TILEPROOF_TRACE_TRACE_H_
