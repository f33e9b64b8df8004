// Tracks which registers of a wave still await a load.
//
// The emulator completes each load at once. The scoreboard says what hardware
// guarantees instead: only that s_waitcnt leaves at most N operations in
// flight.

#ifndef TILEPROOF_RUNTIME_SIM_SCOREBOARD_H_
#define TILEPROOF_RUNTIME_SIM_SCOREBOARD_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/sim/fault.h"
#include "runtime/sim/instruction.h"

namespace tileproof::sim {

enum class Queue : uint8_t {
  kVectorMemory,  // vmcnt. Loads, and on CDNA stores, in order.
  kLds,           // lgkmcnt. In order.
  kScalarMemory,  // lgkmcnt. In any order, so only lgkmcnt(0) completes one.
};

class Scoreboard {
 public:
  // A fault if `instruction` reads or writes a register that awaits a load.
  std::optional<Fault> CheckReady(const Instruction& instruction) const {
    RegisterSet early = awaited_ & instruction.touched;
    if (early.none()) return std::nullopt;
    return DescribeFirst(early);
  }

  // Puts a memory instruction in flight. A fault if its result could be
  // overtaken by that of an earlier one.
  std::optional<Fault> Issue(Queue queue, const Instruction& instruction);

  // Applies the counts of an s_waitcnt.
  void Wait(const Instruction& instruction);

  // The operations of a queue are numbered from 1.
  uint64_t issued(Queue queue) const {
    return issued_[static_cast<int>(queue)];
  }
  uint64_t completed(Queue queue) const {
    return completed_[static_cast<int>(queue)];
  }

 private:
  struct Load {
    Queue queue;
    uint64_t number;
    const Instruction* instruction;
  };

  void LeaveInFlight(Queue queue, uint64_t count);
  Fault DescribeFirst(const RegisterSet& early) const;
  Fault Describe(int early) const;

  RegisterSet awaited_;
  std::array<Load, kRegisters> loads_;  // Valid for the awaited registers.
  std::vector<int> awaited_list_;
  std::array<uint64_t, 3> issued_ = {};
  std::array<uint64_t, 3> completed_ = {};
};

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_SCOREBOARD_H_
