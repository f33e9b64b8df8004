// Why the emulator stopped a kernel.

#ifndef TILEPROOF_RUNTIME_SIM_FAULT_H_
#define TILEPROOF_RUNTIME_SIM_FAULT_H_

#include <optional>
#include <string>
#include <string_view>

namespace tileproof::sim {

enum class Check {
  kUnknownOpcode,
  kUnsupported,  // A known opcode in a form that is not modelled.
  kMissingWait,
  kLdsRace,
  kSharedRace,
  kGlobalRace,
  kUninitialised,
  kOutOfBounds,
  kMisaligned,
  kDivergence,
  kTrap,
  kBarrierDeadlock,
  kRunaway,
};

inline std::string_view NameOf(Check check) {
  switch (check) {
    case Check::kUnknownOpcode:
      return "unknown opcode";
    case Check::kUnsupported:
      return "unsupported instruction";
    case Check::kMissingWait:
      return "missing wait";
    case Check::kLdsRace:
      return "race in LDS";
    case Check::kSharedRace:
      return "race in shared memory";
    case Check::kGlobalRace:
      return "race in global memory";
    case Check::kUninitialised:
      return "uninitialised read";
    case Check::kOutOfBounds:
      return "out of bounds";
    case Check::kMisaligned:
      return "misaligned access";
    case Check::kDivergence:
      return "divergence";
    case Check::kTrap:
      return "trap";
    case Check::kBarrierDeadlock:
      return "barrier deadlock";
    case Check::kRunaway:
      return "runaway kernel";
  }
}

struct Fault {
  Check check;
  std::string detail;
  std::optional<int> lane =
      std::nullopt;  // None if the whole wave is at fault.
};

struct Stopped {
  Check check;
  // Names the check, kernel, instruction, workgroup, wave and lane.
  std::string diagnosis;
};

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_FAULT_H_
