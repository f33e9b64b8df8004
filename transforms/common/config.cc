#include "transforms/common/config.h"

#include <algorithm>

#include "ir/tp_attributes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "mlir/IR/BuiltinTypes.h"

namespace tileproof {
namespace {

using ::llvm::ArrayRef;
using ::mlir::DenseI64ArrayAttr;
using ::mlir::ShapedType;

Integers Renumber(ArrayRef<int64_t> loops, ArrayRef<int64_t> old_loops) {
  Integers renumbered;
  for (int64_t loop : loops) {
    const auto* found = llvm::find(old_loops, loop);
    if (found != old_loops.end()) {
      renumbered.push_back(found - old_loops.begin());
    }
  }
  return renumbered;
}

std::optional<int64_t> MergedTileSize(int64_t outer_extent, int64_t outer_size,
                                      int64_t inner_extent,
                                      int64_t inner_size) {
  if (outer_size == 0 && inner_size == 0) return 0;
  if (ShapedType::isDynamic(inner_extent)) return std::nullopt;
  if (inner_size == 0 || inner_size >= inner_extent) {
    const int64_t size = outer_size * inner_extent;
    if (inner_extent > tp::kMaxTileSize || size > tp::kMaxTileSize) {
      return std::nullopt;
    }
    return size;
  }
  if (ExtentInTile(outer_extent, outer_size) == 1 &&
      inner_extent % inner_size == 0) {
    return inner_size;
  }
  return std::nullopt;
}

// Whether no other tiled loop lies between the two in the level's nest.
bool AreNestedDirectly(const TilingLevel& level, int64_t outer, int64_t inner) {
  const Integers nest = level.TiledLoops();
  const auto* first = llvm::find(nest, outer);
  const auto* second = llvm::find(nest, inner);
  return first == nest.end() || second == nest.end() || second == first + 1;
}

// Makes `inner` stand for both loops, and leaves `outer` untiled.
bool MergeInto(Config& config, Integers& extents, int64_t outer,
               int64_t inner) {
  if (config.partitionable &&
      llvm::is_contained(*config.partitionable, outer) !=
          llvm::is_contained(*config.partitionable, inner)) {
    return false;
  }
  int64_t outer_extent = extents[outer];
  int64_t inner_extent = extents[inner];
  const bool dynamic = ShapedType::isDynamic(outer_extent) ||
                       ShapedType::isDynamic(inner_extent);
  extents[inner] = dynamic ? ShapedType::kDynamic : outer_extent * inner_extent;
  for (TilingLevel& level : config.levels) {
    if (level.sizes.empty()) continue;
    const std::optional<int64_t> size = MergedTileSize(
        outer_extent, level.sizes[outer], inner_extent, level.sizes[inner]);
    if (!size || !AreNestedDirectly(level, outer, inner)) return false;
    if (level.sizes[inner] == 0 && *size != 0) {
      // The merged loop takes the place in the nest that `outer` had.
      if (level.order.empty() && inner != outer + 1) return false;
      if (!level.order.empty()) {
        std::iter_swap(llvm::find(level.order, outer),
                       llvm::find(level.order, inner));
      }
    }
    outer_extent = ExtentInTile(outer_extent, level.sizes[outer]);
    inner_extent = ExtentInTile(inner_extent, level.sizes[inner]);
    level.sizes[outer] = 0;
    level.sizes[inner] = *size;
  }
  return true;
}

}  // namespace

Integers TilingLevel::TiledLoops() const {
  Integers loops = order;
  if (loops.empty()) loops = llvm::to_vector(llvm::seq<int64_t>(sizes.size()));
  llvm::erase_if(loops, [&](int64_t loop) { return sizes[loop] == 0; });
  return loops;
}

Config GetConfig(mlir::Operation* op) {
  Config config;
  const tp::LoweringConfigAttr attribute = tp::GetLoweringConfig(op);
  if (!attribute) return config;
  config.levels.resize(std::max(attribute.getTileSizes().size(),
                                attribute.getTileInterchange().size()));
  for (auto [level, sizes] :
       llvm::zip(config.levels, attribute.getTileSizes())) {
    level.sizes = Integers(sizes.asArrayRef());
  }
  for (auto [level, order] :
       llvm::zip(config.levels, attribute.getTileInterchange())) {
    level.order = Integers(order.asArrayRef());
  }
  if (const DenseI64ArrayAttr loops = attribute.getPartitionableLoops()) {
    config.partitionable = Integers(loops.asArrayRef());
  }
  return config;
}

void SetConfig(mlir::Operation* op, const Config& config) {
  if (config.levels.empty() && !config.partitionable) return;
  mlir::MLIRContext* context = op->getContext();
  auto lists = [&](Integers TilingLevel::* field) {
    llvm::SmallVector<DenseI64ArrayAttr> result;
    for (const TilingLevel& level : config.levels) {
      result.push_back(DenseI64ArrayAttr::get(context, level.*field));
    }
    while (!result.empty() && result.back().empty()) result.pop_back();
    return result;
  };
  const DenseI64ArrayAttr partitionable =
      config.partitionable
          ? DenseI64ArrayAttr::get(context, *config.partitionable)
          : nullptr;
  op->setAttr(
      tp::LoweringConfigAttr::kAttributeName,
      tp::LoweringConfigAttr::get(context, lists(&TilingLevel::sizes),
                                  lists(&TilingLevel::order), partitionable));
}

Config RenumberLoops(const Config& config, ArrayRef<int64_t> old_loops) {
  Config result;
  for (const TilingLevel& level : config.levels) {
    TilingLevel& renumbered = result.levels.emplace_back();
    renumbered.order = Renumber(level.order, old_loops);
    if (level.sizes.empty()) continue;
    for (int64_t loop : old_loops) {
      renumbered.sizes.push_back(level.sizes[loop]);
    }
  }
  if (config.partitionable) {
    result.partitionable = Renumber(*config.partitionable, old_loops);
    llvm::sort(*result.partitionable);
  }
  return result;
}

std::optional<Config> MergeLoops(Config config, ArrayRef<int64_t> extents,
                                 ArrayRef<Integers> groups) {
  Integers merged_extents(extents);
  Integers kept;
  for (const Integers& group : groups) {
    // From the inside out: a tile of (1, 4, 0) is 4 whole rows.
    for (int64_t outer : llvm::reverse(ArrayRef(group).drop_back())) {
      if (!MergeInto(config, merged_extents, outer, group.back())) {
        return std::nullopt;
      }
    }
    kept.push_back(group.back());
  }
  return RenumberLoops(config, kept);
}

int64_t ExtentInTile(int64_t extent, int64_t size) {
  if (size == 0) return extent;
  return ShapedType::isDynamic(extent) ? size : std::min(extent, size);
}

}  // namespace tileproof
