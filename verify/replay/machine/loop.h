// Runs counted loops. One that can be surveyed is checked at once, but runs an
// iteration only when an element that the iteration writes is read.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_LOOP_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_LOOP_H_

#include <cstdint>
#include <vector>

#include "verify/replay/machine/body.h"

namespace tileproof::replay {

struct LoopRange {
  int64_t At(int64_t iteration) const { return start + iteration * step; }

  int64_t start = 0;
  int64_t step = 1;
  int64_t trips = 0;
};
using LoopRanges = llvm::SmallVector<LoopRange, 3>;

// The range from `lower` up to `upper`. A step below 1 is undefined.
LoopRange MakeRange(Frame& frame, int64_t lower, int64_t upper, int64_t step);

// A rectangular nest. Its body's arguments are the variables, the carried
// values and then any constants; its results are the next carried values.
struct LoopNest {
  enum class Carried { kScalar, kTensor, kMemref };

  mlir::Operation* op = nullptr;
  const Body* body = nullptr;
  std::vector<Carried> carried;
  bool parallel = false;
};

// Replaces `carried` with the values after the last iteration.
void RunLoop(Frame& frame, const LoopNest& nest, const LoopRanges& ranges,
             Registers& carried, llvm::ArrayRef<Register> constants = {});

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_LOOP_H_
