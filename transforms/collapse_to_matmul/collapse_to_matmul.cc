#include "transforms/collapse_to_matmul/collapse_to_matmul.h"

#include <optional>

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/loops.h"
#include "transforms/common/raise_to_matmul.h"
#include "transforms/common/regroup.h"
#include "transforms/common/tidy.h"
#include "transforms/common/views.h"

namespace tileproof {
namespace {

using ::llvm::SmallVector;
using ::mlir::linalg::LinalgOp;

bool IsPlainContraction(LinalgOp op) {
  return llvm::isa<mlir::linalg::GenericOp, mlir::linalg::ContractOp>(op) &&
         ContractionRoles(op) && HasViewableOperands(op) &&
         !op.hasIndexSemantics() && op.hasOnlyProjectedPermutations();
}

// The loops of extent 1, but for one each of m, n and k if it has no other.
Integers NeedlessLoops(LinalgOp op) {
  const Integers extents = StaticExtents(op);
  const SmallVector<LoopRole> roles = *ContractionRoles(op);
  SmallVector<LoopRole> remaining = roles;
  Integers needless;
  for (auto [loop, extent, role] : llvm::enumerate(extents, roles)) {
    if (extent != 1) continue;
    if (role != LoopRole::kBatch && llvm::count(remaining, role) == 1) continue;
    remaining.erase(llvm::find(remaining, role));
    needless.push_back(loop);
  }
  return needless;
}

// Whether the tiles that the user asked for can be said of `groups`.
bool CarriesConfig(LinalgOp op, llvm::ArrayRef<Integers> groups) {
  return MergeLoops(GetConfig(op), StaticExtents(op), groups).has_value();
}

// On tensors of unknown strides, each term of a sum over 64 by n would be found
// by dividing by n, which takes the kernel's proof minutes.
bool HasCostlySum(LinalgOp op, const Integers& group) {
  const Integers extents = StaticExtents(op);
  const auto is_dynamic = [&](int64_t loop) {
    return mlir::ShapedType::isDynamic(extents[loop]);
  };
  return op.hasPureTensorSemantics() && IsReduction(op, group.front()) &&
         !std::ranges::is_partitioned(group, is_dynamic);
}

// Merges one pair of groups, from the inside out. Absent if there is none.
std::optional<SmallVector<Integers>> MergeOnce(
    LinalgOp op, const SmallVector<Integers>& groups, const Integers& dropped) {
  for (size_t inner : llvm::reverse(llvm::seq(groups.size()))) {
    for (size_t outer : llvm::seq(groups.size())) {
      if (outer == inner ||
          !CanMerge(op, groups[outer].back(), groups[inner].front(), dropped)) {
        continue;
      }
      SmallVector<Integers> merged = groups;
      merged[inner].insert(merged[inner].begin(), groups[outer].begin(),
                           groups[outer].end());
      if (HasCostlySum(op, merged[inner])) continue;
      merged.erase(merged.begin() + outer);
      if (CarriesConfig(op, merged)) return merged;
    }
  }
  return std::nullopt;
}

SmallVector<Integers> LargestGroups(LinalgOp op) {
  const Integers dropped = NeedlessLoops(op);
  SmallVector<Integers> groups = GroupsWithout(op, dropped);
  while (auto merged = MergeOnce(op, groups, dropped)) groups = *merged;
  return groups;
}

}  // namespace

mlir::LogicalResult CollapseToMatmul(mlir::func::FuncOp function) {
  mlir::IRRewriter rewriter(function.getContext());
  bool matched = false;
  for (LinalgOp op : LinalgOpsIn(function)) {
    if (!IsPlainContraction(op)) continue;
    const SmallVector<Integers> groups = LargestGroups(op);
    RaiseToMatmul(rewriter, groups.size() == op.getNumLoops()
                                ? Generalize(rewriter, op)
                                : Regroup(rewriter, op, groups));
    matched = true;
  }
  if (matched) Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
