// A warp's registers, which know what depends on one that was never written.
//
// Compilers do compute on such values: they pack a half with an undefined one,
// or select a value away. So whatever reads one is computed twice, once with
// junk in its place and once with zero. Bits in which the two results differ
// are undefined, and may not reach memory, an address or a branch.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_REGISTERS_H_
#define TILEPROOF_RUNTIME_SIM_PTX_REGISTERS_H_

#include <cstdint>
#include <vector>

#include "runtime/sim/lanes.h"
#include "runtime/sim/ptx/instruction.h"

namespace tileproof::sim::ptx {

// One value for each lane, extended to 64 bits as its type says.
struct alignas(32) Values : std::array<uint64_t, kWarpSize> {};

Values Read(const Slot* file, Register source);
// Writes `values >> shift`.
void Write(Slot* file, Register result, const Values& values, LaneMask lanes,
           int shift = 0);
void Write(Slot& to, const Slot& from, LaneMask lanes);

class Registers {
 public:
  explicit Registers(const Kernel& kernel);

  // Makes all but the constants undefined.
  void Reset() { states_ = initial_states_; }

  void Compute(const Instruction& instruction, LaneMask lanes);

  // Those of `lanes` in which some bit of `source` is undefined.
  LaneMask Undefined(Register source, LaneMask lanes);
  Values Get(Register source) const { return Read(values_.data(), source); }
  LaneMask WhereTrue(Register predicate) const;

  void Set(Register result, const Values& values, LaneMask lanes);

 private:
  struct State {
    uint32_t unwritten;
    uint32_t doubtful;  // The lanes whose twin matters, the unwritten included.
  };

  uint32_t Doubtful(Register source) const;
  void PrepareTwins(Register source);
  void Settle(Register result, LaneMask lanes, bool has_twins);

  std::vector<Slot> values_;
  std::vector<Slot> twins_;  // Empty until one is needed.
  std::vector<State> states_;
  std::vector<State> initial_states_;
};

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_REGISTERS_H_
