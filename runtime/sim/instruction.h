// A decoded instruction, with everything resolved that does not depend
// on the state of a wave.

#ifndef TILEPROOF_RUNTIME_SIM_INSTRUCTION_H_
#define TILEPROOF_RUNTIME_SIM_INSTRUCTION_H_

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/lanes.h"

namespace tileproof::sim {

// Registers have one numbering: the scalar ones as they are encoded, then the
// VGPRs, then the AGPRs.
inline constexpr int kVcc = 106;
inline constexpr int kNull = 108;  // And 109: what is written there is lost.
inline constexpr int kM0 = 124;
inline constexpr int kExec = 126;
inline constexpr int kFirstVgpr = 128;
inline constexpr int kFirstAgpr = kFirstVgpr + 256;
inline constexpr int kRegisters = kFirstAgpr + 256;
using RegisterSet = std::bitset<kRegisters>;

// How an operand's bits are read. kMask is one bit per lane in a scalar, or a
// pair of them.
enum class Type : uint8_t {
  kInt16,
  kF16,
  kInt32,
  kF32,
  kU64,
  kI64,
  kF64,
  kMask
};

constexpr bool Is16Bit(Type type) {
  return type == Type::kInt16 || type == Type::kF16;
}
constexpr bool Is64Bit(Type type) {
  return type == Type::kU64 || type == Type::kI64 || type == Type::kF64;
}
constexpr bool IsFloat(Type type) {
  return type == Type::kF16 || type == Type::kF32 || type == Type::kF64;
}

struct Operand {
  enum class Kind : uint8_t { kAbsent, kConstant, kScalar, kVector };

  Kind kind = Kind::kAbsent;
  Type type = Type::kInt32;
  int first = 0;  // Register.
  int count = 0;
  uint64_t constant = 0;

  // The field of the register that SDWA or op_sel picks.
  uint8_t shift = 0;
  uint8_t bits = 32;
  bool sign_extend = false;
  bool keep_other_bits = false;  // Of a destination.

  bool absolute = false;
  bool negate = false;
  bool widen_to_f32 = false;
  bool flush_denormals = false;
};

// Data-parallel primitives: the first source comes from another lane.
struct Dpp {
  static constexpr int8_t kNoLane = -1;

  std::array<int8_t, kLanes> source_lane;
  LaneMask enabled = kAllLanes;  // By row_mask and bank_mask.
  // A lane with no active source reads zero, where otherwise it is not written.
  bool missing_reads_zero = false;
  bool reads_inactive = false;
};

struct Instruction;
struct LaneResults;
struct LaneSource;
class Wave;

using Handler = void (*)(Wave&, const Instruction&);

// The size of a memory access, and its place in the registers.
struct Width {
  int bytes = 0;
  bool is_signed = false;
  enum Part : uint8_t { kWhole, kLowHalf, kHighHalf } part = kWhole;
};

inline constexpr int kMaxSources = 4;

// What a mnemonic means. Operands are in the order of the assembly syntax: the
// result, the lane mask result, the sources.
struct Opcode {
  Handler run = nullptr;
  uint64_t Counts::* counted_as = nullptr;
  std::optional<Type> result = std::nullopt;
  bool writes_mask = false;
  std::array<Type, kMaxSources> sources = {Type::kInt32, Type::kInt32,
                                           Type::kInt32, Type::kInt32};
  // A last source that the syntax leaves out.
  enum class Implicit : uint8_t {
    kNone,
    kResult,
    kVcc
  } implicit = Implicit::kNone;

  // The arithmetic of an opcode that treats each lane alike.
  void (*compute)(const LaneSource*, bool clamp, LaneResults&) = nullptr;
  bool can_clamp = false;
  // Where a 16-bit result goes.
  enum class Half : uint8_t {
    kZeroExtended,
    kLow,
    kHigh
  } half = Half::kZeroExtended;
  // Whether op_sel_hi feeds a second operation, or marks the f16 sources.
  enum class Packing : uint8_t {
    kNone,
    kPair,
    kMixed
  } packing = Packing::kNone;

  Width width = {};
  bool result_needs_wait = false;
  bool writes_exec = false;  // With its mask result.
  bool ignores_operands = false;
  // Whether neg_lo says which factors are signed, instead of negating them.
  bool has_signed_factors = false;
  // Whether op_sel holds the flags fi and bound_ctrl, as DPP has them.
  bool selects_lanes = false;
};

struct Instruction {
  const Opcode* opcode = nullptr;
  RegisterSet touched;   // All that must hold no load in flight.
  uint64_t address = 0;  // In the code object.
  int size = 0;

  Operand result;
  Operand mask_result;
  int source_count = 0;
  // The sources of a packed pair's high half follow those of its low half.
  std::array<Operand, 6> sources;

  bool clamp = false;
  std::optional<Dpp> dpp;
  std::array<int, 2> offsets = {0, 0};
  std::optional<int> vmcnt;
  std::optional<int> lgkmcnt;
  // The other half of a v_dual pair. Both read before either writes.
  std::shared_ptr<Instruction> partner;

  std::string text;
  // Set instead of `opcode` if the instruction cannot be run.
  std::optional<Fault> refusal;
};

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_INSTRUCTION_H_
