// Looks for a call on which a launch plan does not do what its function does.

#ifndef TILEPROOF_VERIFY_REPLAY_KERNEL_REFUTE_PLAN_H_
#define TILEPROOF_VERIFY_REPLAY_KERNEL_REFUTE_PLAN_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"
#include "verify/verdict.h"

namespace tileproof {

// Where a failed proof would look.
struct PlanLead {
  std::vector<BufferFacts> arguments;
  std::string kernel;
  std::array<int64_t, 3> workgroup = {};
  bool operator==(const PlanLead&) const = default;
};

// Runs both on the lead's sizes. The plan is refuted if a kernel is undefined
// or races, or if an output differs by more than rounding can explain; that is
// blamed on `suspect`.
std::optional<Refuted> RefutePlan(mlir::func::FuncOp source,
                                  const Package::Function& plan,
                                  mlir::ModuleOp kernels, const PlanLead& lead,
                                  mlir::Operation* suspect,
                                  absl::Time deadline);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_REPLAY_KERNEL_REFUTE_PLAN_H_
