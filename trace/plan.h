// Works out from a sequence of dumps which pass made which change.

#ifndef TILEPROOF_TRACE_PLAN_H_
#define TILEPROOF_TRACE_PLAN_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mlir/IR/MLIRContext.h"
#include "support/deadline.h"
#include "trace/dump.h"
#include "trace/program.h"
#include "trace/trace_step.h"

namespace tileproof {

struct PlannedStep {
  TraceStep step;
  std::optional<Rewritten> to_check;      // Without it, `step` is complete.
  std::vector<std::string> queries = {};  // Those of its check, if wanted.
};

// Follows only `function`, if it is not empty. A dump that cannot be read makes
// an unknown step; it is an error only if none can be. The dumps that are left
// at the deadline make one unknown step.
absl::StatusOr<std::vector<PlannedStep>> PlanSteps(
    const std::vector<Dump>& dumps, const std::string& function,
    const Deadline& deadline, mlir::MLIRContext& context);

}  // namespace tileproof

#endif  // TILEPROOF_TRACE_PLAN_H_
