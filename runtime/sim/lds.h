// A workgroup's local data share, which checks every access.
//
// An access is ordered before those of other waves once its own wave has waited
// for it and then passed a barrier. Two waves race if they touch the same byte
// unordered and one writes, unless both write the same value.

#ifndef TILEPROOF_RUNTIME_SIM_LDS_H_
#define TILEPROOF_RUNTIME_SIM_LDS_H_

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "runtime/sim/fault.h"
#include "runtime/sim/lanes.h"

namespace tileproof::sim {

class Lds {
 public:
  static constexpr int kMaxWaves = 32;

  // Who makes an access: a wave, in its `number`th LDS instruction.
  struct Origin {
    int wave;
    uint64_t number;
  };

  // No wave has more than `max_in_flight` instructions in flight.
  explicit Lds(uint64_t max_in_flight) : max_in_flight_(max_in_flight) {}

  // Starts a workgroup, with `size` uninitialised bytes.
  void Reset(uint32_t size);

  std::optional<Fault> Load(Origin origin, Transfer& transfer);
  std::optional<Fault> Store(Origin origin, const Transfer& transfer);

  // The wave has waited for its instructions up to `origin`.
  void Complete(Origin origin);

  // All waves have reached a barrier.
  void PassBarrier();

 private:
  // One bit per wave for readers, then one per wave for writers.
  using Users = uint64_t;

  struct InFlight {
    uint64_t number;
    Users user;
    LaneMask lanes;
    int bytes;
    std::array<uint16_t, kLanes> address;
  };

  template <int kBytes>
  std::optional<Fault> LoadLanes(int wave, Transfer& transfer);
  template <int kBytes>
  std::optional<Fault> StoreLanes(int wave, const Transfer& transfer);
  std::optional<Fault> CheckBounds(const Transfer& transfer) const;
  void PutInFlight(Origin origin, Users user, const Transfer& transfer);

  uint64_t max_in_flight_;
  std::vector<uint8_t> bytes_;
  std::vector<uint8_t> initialised_;
  // Of each byte, those whose accesses are not yet ordered.
  std::vector<Users> users_;
  std::array<std::deque<InFlight>, kMaxWaves> in_flight_;
};

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_LDS_H_
