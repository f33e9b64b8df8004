// A kernel that is ready to run.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_INSTRUCTION_H_
#define TILEPROOF_RUNTIME_SIM_PTX_INSTRUCTION_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/ptx/syntax.h"
#include "runtime/sim/ptx/type.h"

namespace tileproof::sim::ptx {

inline constexpr int kWarpSize = 32;
inline constexpr LaneMask kWholeWarp = LowBits(kWarpSize);

// 32 bits for each lane. A narrower register has the low bits of one, and a
// wider one two in a row. Constants have slots too.
struct alignas(32) Slot : std::array<uint32_t, kWarpSize> {};

// A register, as one instruction sees it.
struct Register {
  uint32_t slot = 0;
  Type type;             // It may be narrower than the register.
  bool is_wide = false;  // The register has 64 bits.
};

struct Warp;

struct Instruction {
  enum class Flow { kNext, kBranch, kExit, kBarrier };
  // The lanes that must reach it together.
  enum class Team {
    kAny,
    kWarp,
    kMembers,  // Those that the last source names.
  };

  // At most one is set. The first changes only its results.
  absl::AnyInvocable<void(const Instruction&, Slot* file, LaneMask) const>
      compute;
  absl::AnyInvocable<std::optional<Fault>(const Instruction&, Warp&, LaneMask)
                         const>
      act;

  std::vector<Register> results;
  std::vector<Register> sources;
  std::optional<Register> guard;
  bool is_guard_negated = false;
  Team team = Team::kAny;
  Flow flow = Flow::kNext;
  int target = 0;  // Of a branch.
  // Of lanes that have parted, those at the lowest rank run first, so that they
  // meet again where their paths do.
  int rank = 0;
  uint64_t Counts::* counted_as = &Counts::vector_alu;

  std::optional<Fault> refusal;  // Why it cannot run.
  std::string text;
  int line = 0;
};

// What the special registers tell a thread.
struct Place {
  Dim3 thread;
  Dim3 block_size;
  Dim3 block;
  Dim3 grid_size;
};

struct Kernel {
  struct Constant {
    uint32_t slot;
    uint32_t value;
  };
  struct Special {
    uint32_t slot;
    Dim3 Place::* field;  // Null for the lane.
    int axis;
  };

  Signature signature;
  std::vector<Instruction> instructions;  // The last is an exit.
  uint32_t slots = 0;
  std::vector<Constant> constants;
  std::vector<Special> specials;
};

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_INSTRUCTION_H_
