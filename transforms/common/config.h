// A lowering_config as plain data, and how it follows a change of loops.

#ifndef TILEPROOF_TRANSFORMS_COMMON_CONFIG_H_
#define TILEPROOF_TRANSFORMS_COMMON_CONFIG_H_

#include <cstdint>
#include <optional>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "mlir/IR/Operation.h"

namespace tileproof {

using Integers = llvm::SmallVector<int64_t>;

// An empty list is left to the compiler.
struct TilingLevel {
  Integers sizes;
  Integers order;

  // The loops that this level tiles, outermost first.
  Integers TiledLoops() const;
};

struct Config {
  llvm::SmallVector<TilingLevel> levels;
  std::optional<Integers> partitionable;
};

// Empty if `op` has none.
Config GetConfig(mlir::Operation* op);

// Does nothing if `config` is empty.
void SetConfig(mlir::Operation* op, const Config& config);

// For an op whose loop `i` was loop `old_loops[i]`. Other loops vanish.
Config RenumberLoops(const Config& config, llvm::ArrayRef<int64_t> old_loops);

// For an op whose loop `i` runs over the old loops `groups[i]` in row-major
// order. Absent if that cannot give the same tiles: over extents (8, 32), tiles
// of (1, 16) become 16 and (2, 0) become 64, but (2, 16) has no equal.
std::optional<Config> MergeLoops(Config config, llvm::ArrayRef<int64_t> extents,
                                 llvm::ArrayRef<Integers> groups);

// The most iterations that a loop of `extent` has within a tile of `size`.
// `extent` and the result may be dynamic, and `size` may be 0.
int64_t ExtentInTile(int64_t extent, int64_t size);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_COMMON_CONFIG_H_
