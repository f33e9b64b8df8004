// What the host does for one function: its buffers, and the order of its
// dispatches.

#ifndef TILEPROOF_CODEGEN_PLAN_HOST_PLAN_H_
#define TILEPROOF_CODEGEN_PLAN_HOST_PLAN_H_

#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "codegen/plan/signature.h"
#include "codegen/plan/tile_program.h"
#include "codegen/plan/view.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "runtime/package.h"

namespace tileproof {

struct HostPlan {
  // All but its conditions and commands.
  Package::Function function;
  // All of each buffer, with the strides that the plan relies on.
  std::vector<View> buffers;
  std::vector<std::variant<Package::Copy, TileProgram>> commands;
};

// Each dispatch on tensors writes an allocation of its own, so that a tensor
// argument is never overwritten.
absl::StatusOr<HostPlan> PlanHost(mlir::func::FuncOp function,
                                  const Signature& signature, Strides strides);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_HOST_PLAN_H_
