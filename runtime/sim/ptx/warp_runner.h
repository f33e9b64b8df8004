// Runs one warp from barrier to barrier.
//
// Lanes that branch apart run as separate paths, which join wherever they reach
// the same instruction. A path waits at an instruction that needs other lanes,
// and the warp has diverged if no path is left that could bring them.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_WARP_RUNNER_H_
#define TILEPROOF_RUNTIME_SIM_PTX_WARP_RUNNER_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/sim/fault.h"
#include "runtime/sim/ptx/instruction.h"
#include "runtime/sim/ptx/warp.h"

namespace tileproof::sim::ptx {

struct Budget {
  uint64_t limit;
  uint64_t used = 0;  // Instructions, by the warps of one block.
};

class WarpRunner {
 public:
  WarpRunner(const Kernel& kernel, Warp warp)
      : kernel_(kernel), warp_(std::move(warp)) {}

  // Of `place`, it works out the thread itself.
  void Start(Place place);
  std::optional<Fault> RunToBarrier(Budget& budget);

  int index() const { return warp_.index; }
  bool has_ended() const { return paths_.empty(); }
  // The barrier at which it waits, or the instruction that stopped it.
  const Instruction& last() const { return *last_; }

 private:
  struct Path {
    int next;
    LaneMask lanes;
    bool waits = false;
  };

  std::optional<Fault> FindActive(LaneMask& lanes);
  std::optional<Fault> FindMissing(LaneMask active, LaneMask& missing);
  std::optional<Fault> Execute(LaneMask active);
  void Advance(LaneMask active);
  void ChoosePath();

  const Kernel& kernel_;
  Warp warp_;
  LaneMask threads_ = 0;
  std::vector<Path> paths_;  // The first runs.
  const Instruction* last_ = nullptr;
};

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_WARP_RUNNER_H_
