// The i32 tiles that a kernel computes from constants alone, element by
// element. Enumerating them is what lets any swizzle be proved.

#ifndef TILEPROOF_VERIFY_LAUNCH_STATIC_TILES_H_
#define TILEPROOF_VERIFY_LAUNCH_STATIC_TILES_H_

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "mlir/IR/Value.h"

namespace tileproof::launch {

class StaticTiles {
 public:
  using Tile = std::vector<int32_t>;  // Row-major; one element for a scalar.

  // Null if the value is not known at compile time.
  const Tile* Evaluate(mlir::Value value);

 private:
  std::optional<Tile> Compute(mlir::Operation* op);

  std::unordered_map<mlir::Operation*, std::optional<Tile>> tiles_;
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_STATIC_TILES_H_
