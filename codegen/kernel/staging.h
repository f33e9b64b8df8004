// How an input's tile gets from global memory to the matrix instruction: the
// layout in which it is loaded, and its arrangement in shared memory.

#ifndef TILEPROOF_CODEGEN_KERNEL_STAGING_H_
#define TILEPROOF_CODEGEN_KERNEL_STAGING_H_

#include <array>
#include <cstdint>

#include "ir/kernel/layout.h"
#include "ir/kernel/target.h"

namespace tileproof {

struct StagedTile {
  std::array<int64_t, 2> shape;  // Rows, and the side that is contiguous.
  int64_t element_bytes;
};

// The layout in which `threads` load the tile, `width` neighbours at a time
// along dimension `fast`. If that is not K, a thread takes several columns too,
// so that it can write runs along K to shared memory.
tpk::Layout LoadLayout(const StagedTile& tile, int fast, int64_t width,
                       int64_t threads, const tpk::Target& target);

// The layout in which lanes give the addresses from which matrix loads fill
// `fragments`, of a tile that is contiguous along dimension `fast`.
tpk::Layout MatrixRowsLayout(const tpk::Layout& fragments, int fast,
                             int64_t element_bytes);

// The tile is cut into panels of `panel` columns, each of which is row-major. A
// place in a panel is then xored with row / `period` % `keys` * `unit`, which
// moves it within its line of the banks.
struct Swizzle {
  int64_t rows;
  int64_t panel;
  int64_t period = 1;
  int64_t keys = 1;
  int64_t unit = 0;

  int64_t OffsetOf(int64_t row, int64_t column) const;
};

// The simplest of those with the fewest bank conflicts.
Swizzle ChooseSwizzle(const StagedTile& tile, const tpk::Layout& written,
                      const tpk::Layout& read, const tpk::Target& target);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_STAGING_H_
