// The numbers that two programs mention. Faults gather around them.

#ifndef TILEPROOF_VERIFY_REPLAY_HINTS_H_
#define TILEPROOF_VERIFY_REPLAY_HINTS_H_

#include <cstdint>
#include <vector>

#include "verify/replay/problem.h"

namespace tileproof::replay {

struct Hints {
  static Hints Of(const Problem& problem);

  // Tile sizes, bounds and offsets from 2 up, in order.
  std::vector<int64_t> extents;
  // Sizes at which an index no longer fits a type that it is cast to or from.
  std::vector<int64_t> limits;
  // Scalar constants of any type. Never empty.
  std::vector<double> constants;
  // Those, and the values at which a conversion stops fitting. What only one
  // program has comes several times.
  std::vector<double> landmarks;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_HINTS_H_
