// Runs a launch plan as the launcher would, on kernel IR and concrete
// arguments.

#ifndef TILEPROOF_VERIFY_REPLAY_KERNEL_PLAN_RUN_H_
#define TILEPROOF_VERIFY_REPLAY_KERNEL_PLAN_RUN_H_

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"
#include "verify/replay/execution.h"
#include "verify/replay/kernel/memories.h"
#include "verify/replay/kernel/refute_plan.h"

namespace tileproof::replay {

class PlanRun {
 public:
  // `arguments` hold the elements, which lie where `lead` says.
  PlanRun(Machine& machine, const Package::Function& plan,
          mlir::ModuleOp kernels, const PlanLead& lead,
          const std::vector<Argument>& arguments);

  // False if the launcher would refuse the call. A grid that takes more than
  // `work` is cut short, and what it has not written is then left open.
  bool Run(int64_t work);

  // An output, as elements of a buffer.
  struct Elements {
    const GlobalBuffer* buffer;
    Layout layout;
  };
  std::optional<Elements> Resolve(const Package::View& view) const;

 private:
  bool AddArgument(const Package::Argument& type, const BufferFacts& place,
                   const Argument& argument);
  bool AddAllocation(const Package::Allocation& allocation);
  std::optional<int64_t> Value(const LaunchExpr& formula) const;
  std::optional<Indices> Values(llvm::ArrayRef<LaunchExpr> formulas) const;
  bool Holds(const std::vector<Package::Condition>& conditions) const;
  bool Execute(const Package::Copy& copy, int64_t work);
  bool Execute(const Package::Dispatch& dispatch, int64_t work);
  bool Launch(const Package::Variant& variant, int64_t work);

  Machine& machine_;
  const Package::Function& plan_;
  mlir::ModuleOp kernels_;
  const PlanLead& lead_;
  const std::vector<Argument>& arguments_;
  std::deque<GlobalBuffer> buffers_;
  std::vector<BufferFacts> facts_;
  std::vector<tileproof::ElementType> types_;
  int64_t launches_ = 0;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_KERNEL_PLAN_RUN_H_
