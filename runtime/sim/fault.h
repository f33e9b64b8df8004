// Why the emulator stopped a kernel.

#ifndef TILEPROOF_RUNTIME_SIM_FAULT_H_
#define TILEPROOF_RUNTIME_SIM_FAULT_H_

#include <optional>
#include <string>

namespace tileproof::sim {

enum class Check {
  kUnknownOpcode,
  kUnsupported,  // A known opcode in a form that is not modelled.
  kMissingWait,
  kLdsRace,
  kGlobalRace,
  kUninitialised,
  kOutOfBounds,
  kBarrierDeadlock,
  kRunaway,
};

struct Fault {
  Check check;
  std::string detail;
  std::optional<int> lane =
      std::nullopt;  // None if the whole wave is at fault.
};

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_FAULT_H_
