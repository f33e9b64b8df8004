// The state of one wave, which instructions act on.

#ifndef TILEPROOF_RUNTIME_SIM_WAVE_H_
#define TILEPROOF_RUNTIME_SIM_WAVE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/sim/architecture.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/global_memory.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/lds.h"
#include "runtime/sim/scoreboard.h"

namespace tileproof::sim {

// The descriptor that ROCr makes for scratch, which interleaves the lanes'
// dwords. Its base is 0 here, and each wave has its own at the same offset.
inline constexpr std::array<uint32_t, 4> kScratchBuffer = {
    0, 0x8000'0000, 0xffff'ffff, 0x00ea'4fac};
inline constexpr uint32_t kScratchOffset = 1 << 30;

class Wave {
 public:
  enum class State { kRunning, kAtBarrier, kEnded, kStopped };

  Wave(const Architecture& architecture, int index, GlobalMemory& memory,
       Lds& lds, Counts& counts)
      : architecture(architecture),
        index(index),
        memory(memory),
        lds(lds),
        counts(counts) {}

  // Registers go by the numbering of instruction.h.
  uint32_t& scalar(int number) { return scalars_[number]; }
  Lanes& vector(int number) { return vectors_[number - kFirstVgpr]; }

  uint64_t scalar_pair(int first) const {
    return scalars_[first] | uint64_t{scalars_[first + 1]} << 32;
  }
  void set_scalar_pair(int first, uint64_t value) {
    scalars_[first] = value;
    scalars_[first + 1] = value >> 32;
  }
  LaneMask exec() const {
    return scalar_pair(kExec) & LowBits(architecture.lanes);
  }
  // A mask takes as many registers as the lanes need.
  void set_mask(int first, LaneMask mask) {
    scalars_[first] = mask;
    if (architecture.lanes > 32) scalars_[first + 1] = mask >> 32;
  }

  // The value of a constant, or of one or two scalar registers. Absent is zero.
  uint64_t Uniform(const Operand& operand) const {
    if (operand.kind != Operand::Kind::kScalar) return operand.constant;
    return operand.count == 1 ? scalars_[operand.first]
                              : scalar_pair(operand.first);
  }

  // Stops the wave if there is a fault, and says whether it did.
  bool StopOn(std::optional<Fault>&& found) {
    if (!found) return false;
    fault = std::move(found);
    state = State::kStopped;
    return true;
  }

  const Architecture& architecture;
  const int index;  // In its workgroup.
  GlobalMemory& memory;
  Lds& lds;
  Counts& counts;

  State state = State::kRunning;
  uint64_t pc = 0;  // The device address of the next instruction.
  bool scc = false;
  Scoreboard scoreboard;
  const Instruction* last = nullptr;  // The one that is running, or last ran.
  std::optional<Fault> fault;
  // Private memory: the same number of bytes for each lane in turn.
  std::vector<uint8_t> scratch;

 private:
  std::array<uint32_t, kFirstVgpr> scalars_;
  std::array<Lanes, kRegisters - kFirstVgpr> vectors_;
};

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_WAVE_H_
