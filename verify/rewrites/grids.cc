#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir/tp_attributes.h"
#include "ir/tp_ops.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "verify/rewrites/checkers.h"
#include "verify/site.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

using mlir::linalg::LinalgOp;

constexpr size_t kAxes = tp::DispatchOp::kAxes;
constexpr std::string_view kCounts = "its workgroup counts in x, y, z";

// The axis of each variable of a forall over workgroups; else none.
std::vector<int64_t> AxesOf(mlir::Operation* op) {
  auto forall = mlir::dyn_cast<mlir::scf::ForallOp>(op);
  std::vector<int64_t> axes;
  if (!forall || !forall.getMapping()) return axes;
  for (mlir::Attribute entry : forall.getMappingAttr()) {
    auto block = mlir::dyn_cast<mlir::gpu::GPUBlockMappingAttr>(entry);
    if (!block || block.isLinearMapping()) return {};
    axes.push_back(block.getMappingId());
  }
  return axes;
}

bool IsGrid(mlir::Operation* op) {
  return mlir::isa<tp::DispatchOp>(op) || !AxesOf(op).empty();
}

bool IsInGrid(mlir::Operation* op) {
  while ((op = op->getParentOp())) {
    if (IsGrid(op)) return true;
  }
  return false;
}

std::vector<const LoopRecord*> Grids(const Execution& execution) {
  std::vector<const LoopRecord*> grids;
  for (const LoopRecord& record : execution.loops) {
    if (IsGrid(record.op)) grids.push_back(&record);
  }
  return grids;
}

Terms CountsOf(const LoopRecord& grid) {
  if (mlir::isa<tp::DispatchOp>(grid.op)) return grid.counts;
  Graph& graph = grid.facts->graph();
  Terms counts(kAxes, graph.Int(1));
  for (auto [axis, trips] : llvm::zip(AxesOf(grid.op), grid.counts)) {
    counts[axis] = Max(trips, graph.Int(0));
  }
  return counts;
}

llvm::ArrayRef<int64_t> FirstLevel(
    llvm::ArrayRef<mlir::DenseI64ArrayAttr> levels) {
  return levels.empty() ? llvm::ArrayRef<int64_t>() : levels[0].asArrayRef();
}

// Whether `complete` says all that `given` does. Either may be null.
bool Keeps(tp::LoweringConfigAttr complete, tp::LoweringConfigAttr given) {
  if (!given) return true;
  if (!complete) return false;
  const auto keeps_levels = [](auto all, auto some) {
    return some.size() <= all.size() &&
           llvm::all_of(llvm::zip(all, some), [](auto level) {
             return std::get<1>(level).empty() ||
                    std::get<0>(level) == std::get<1>(level);
           });
  };
  return keeps_levels(complete.getTileSizes(), given.getTileSizes()) &&
         keeps_levels(complete.getTileInterchange(),
                      given.getTileInterchange()) &&
         (!given.getPartitionableLoops() ||
          given.getPartitionableLoops() == complete.getPartitionableLoops());
}

// The last distributed loop goes to x, the one before to y, and the rest to z.
Terms ConfiguredCounts(Graph& graph, LinalgOp op, tp::LoweringConfigAttr config,
                       TermSpan extents) {
  const llvm::ArrayRef<int64_t> tiles = FirstLevel(config.getTileSizes());
  llvm::SmallVector<int64_t> order(FirstLevel(config.getTileInterchange()));
  if (order.empty()) order = llvm::to_vector(llvm::seq<int64_t>(tiles.size()));
  const mlir::DenseI64ArrayAttr partitionable = config.getPartitionableLoops();
  Terms counts(kAxes, graph.Int(1));
  size_t placed = 0;
  for (int64_t loop : llvm::reverse(order)) {
    const bool distributed =
        partitionable ? llvm::is_contained(partitionable.asArrayRef(), loop)
                      : mlir::linalg::isParallelIterator(
                            op.getIteratorTypesArray()[loop]);
    if (tiles.empty() || tiles[loop] == 0 || !distributed) continue;
    Term& count = counts[std::min(placed++, kAxes - 1)];
    count = count * CeilDiv(extents[loop], graph.Int(tiles[loop]));
  }
  return counts;
}

// The op that a grid is laid over: one with a configuration, and the most
// loops.
LinalgOp RootOf(mlir::Operation* grid) {
  LinalgOp root;
  const auto rank = [](LinalgOp op) {
    return std::tuple(op.getNumLoops(), !mlir::isa<mlir::linalg::FillOp>(op),
                      tp::GetLoweringConfig(op) != nullptr);
  };
  grid->walk([&](LinalgOp op) {
    if (!root || rank(op) > rank(root)) root = op;
  });
  return root;
}

bool IsAlike(mlir::Operation* other, LinalgOp op) {
  return other->getName() == op->getName() &&
         mlir::cast<LinalgOp>(other).getIndexingMapsArray() ==
             op.getIndexingMapsArray();
}

// It is enough that the grid fits some source op like its root, as the general
// proof has shown what it computes.
Objection IsAsConfigured(Proof& proof, const LoopRecord& grid) {
  const LinalgOp root = RootOf(grid.op);
  if (!root) return std::nullopt;
  Objection first;
  bool any_given = false;
  for (const LoopRecord& whole : proof.source().execution.loops) {
    if (!IsAlike(whole.op, root)) continue;
    if (IsInGrid(whole.op)) return std::nullopt;
    const tp::LoweringConfigAttr given = tp::GetLoweringConfig(whole.op);
    const tp::LoweringConfigAttr own = tp::GetLoweringConfig(root);
    if (!own && !given) return std::nullopt;
    any_given |= given != nullptr;
    Objection objection =
        own && !Keeps(own, given)
            ? Broken(root, "its lowering_config is not the source op's")
            : ProveEqual(proof, grid, kCounts, CountsOf(grid),
                         "the configured loops' trip counts",
                         ConfiguredCounts(grid.facts->graph(), root,
                                          own ? own : given, whole.counts));
    if (!objection) return std::nullopt;
    if (!first) first = std::move(objection);
  }
  // A fill may be of a view of what the source fills, and so have other
  // extents.
  if (mlir::isa<mlir::linalg::FillOp>(root) && !any_given) return std::nullopt;
  if (first) return first;
  return Unknown{"the source has no op like the one that it distributes",
                 SiteOf(grid.op)};
}

}  // namespace

Objection AllWorkIsInGrids(Proof& proof) {
  Objection objection;
  proof.target().function->walk([&](mlir::Operation* op) {
    if (!objection && !IsInGrid(op) &&
        mlir::isa<LinalgOp, mlir::linalg::PackOp, mlir::linalg::UnPackOp>(op)) {
      objection =
          Broken(op, "it is in no scf.forall that is mapped to workgroups");
    }
  });
  return objection;
}

Objection GridsAreAsConfigured(Proof& proof) {
  for (const LoopRecord* grid : Grids(proof.target().execution)) {
    if (Objection objection = IsAsConfigured(proof, *grid)) return objection;
  }
  return std::nullopt;
}

Objection GridsAreKept(Proof& proof) {
  const auto before = Grids(proof.source().execution);
  const auto after = Grids(proof.target().execution);
  if (before.size() != after.size()) {
    return Broken(
        proof.target().function,
        absl::StrCat("it launches ", after.size(),
                     " grids, where the source launches ", before.size()));
  }
  for (auto [source, target] : llvm::zip(before, after)) {
    if (Objection objection =
            ProveEqual(proof, *target, kCounts, CountsOf(*target),
                       "the source's", CountsOf(*source))) {
      return objection;
    }
  }
  return std::nullopt;
}

}  // namespace tileproof::prover
