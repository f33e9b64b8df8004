// A block's shared memory, which checks every access.
//
// Two accesses are ordered if one thread makes both, or if a barrier of the
// block, or of the warp that makes both, lies between them. Two that touch the
// same byte unordered race if one writes, unless both write the same value. The
// lanes of a warp are no exception, as they need not run in step. An
// asynchronous copy may write at any time until its thread has waited for it.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_SHARED_MEMORY_H_
#define TILEPROOF_RUNTIME_SIM_PTX_SHARED_MEMORY_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/sim/fault.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/ptx/instruction.h"

namespace tileproof::sim::ptx {

class SharedMemory {
 public:
  // As on sm_90, where the system keeps the first KiB.
  static constexpr uint32_t kFirstAddress = 1024;
  static constexpr int kMaxWarps = 32;

  enum class By {
    kLane,
    kWarp,  // In ldmatrix, a lane's address serves other lanes.
    kCopy,  // cp.async
  };

  // Starts a block, with `size` uninitialised bytes.
  void Reset(uint32_t size);

  std::optional<Fault> Load(int warp, By by, Transfer& transfer);
  std::optional<Fault> Store(int warp, By by, const Transfer& transfer);

  // Each lane closes its group of copies.
  void Commit(int warp, LaneMask lanes);
  // Each lane waits for all but its latest `pending` groups.
  void Wait(int warp, LaneMask lanes, uint64_t pending);

  std::optional<Fault> PassBarrier();
  std::optional<Fault> PassWarpBarrier(int warp);

 private:
  // When a byte was last touched and by whom; 0 for never.
  using Stamp = uint32_t;
  class Accessor;

  struct Copy {
    LaneMask lanes;
    int bytes;
    std::array<uint32_t, kWarpSize> offset;
    std::array<uint32_t, kWarpSize> group;
  };

  struct WarpState {
    uint32_t time_of_barrier = 0;
    std::array<uint32_t, kWarpSize> committed = {};
    std::vector<Copy> copies;
  };

  Accessor AccessorOf(int warp, By by, int lane) const;
  template <int kBytes>
  std::optional<Fault> LoadLanes(int warp, By by, Transfer& transfer);
  template <int kBytes>
  std::optional<Fault> StoreLanes(int warp, By by, const Transfer& transfer);
  std::optional<Fault> CheckBounds(const Transfer& transfer) const;
  Fault Diagnose(const Accessor& accessor, const Transfer& transfer, int lane,
                 bool is_store) const;
  std::optional<Fault> Tick();

  std::vector<uint8_t> bytes_;
  std::vector<Stamp> reads_;
  std::vector<Stamp> writes_;
  std::vector<uint32_t> copies_in_flight_;
  std::array<WarpState, kMaxWarps> warps_;
  uint32_t time_ = 0;  // It advances at each barrier of either kind.
  uint32_t time_of_barrier_ = 0;
};

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_SHARED_MEMORY_H_
