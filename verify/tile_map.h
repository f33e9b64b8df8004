// A coarse picture of where a refuted program goes wrong.

#ifndef TILEPROOF_VERIFY_TILE_MAP_H_
#define TILEPROOF_VERIFY_TILE_MAP_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tileproof {

// A plane through the witness's element, cut into cells. Each cell is judged by
// its first element. It shows the wrong output, or the tensor of a race.
struct TileMap {
  enum class Cell {
    kUndecided,  // The source leaves it open, or the work ran out.
    kRight,
    kWrong,
    kMissed,  // Wrong, as it still holds its initial value.
    // Among the iterations of the loop that races:
    kNotWritten,
    kWrittenOnce,
    kWrittenTwice,
    kReadAndWritten,
  };
  struct Axis {
    int dimension = -1;  // Negative if the tensor has too few.
    // Where each cell starts, and then the size.
    std::vector<int64_t> edges = {0, 1};
  };

  std::vector<int64_t> element;
  std::array<Axis, 2> axes;  // Down, and across.
  std::vector<Cell> cells;   // Row by row.
  // As Refuted has them, if the counterexample was too small to show tiles.
  std::vector<std::string> larger_arguments = {};
};

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_TILE_MAP_H_
