// Builds vector opcodes from what they do in one lane:
//
//   Lanewise([](float a, float b) { return a + b; })
//
// A bool parameter is the lane's bit of a mask, and a bool result goes to one.
// Modifiers, DPP, SDWA and EXEC are dealt with here, once for all opcodes.

#ifndef TILEPROOF_RUNTIME_SIM_LANEWISE_H_
#define TILEPROOF_RUNTIME_SIM_LANEWISE_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "runtime/sim/counts.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/opcodes.h"

namespace tileproof::sim {

// A result, and a bit for the mask result.
template <typename T>
struct WithCarry {
  T value;
  bool carry;
};

// An exact result, which wraps to T or, under `clamp`, saturates.
template <typename T>
struct Clampable {
  int64_t exact;
};

// A source's value in all lanes. Only 64-bit types have a high word.
struct LaneSource {
  const Lanes* low;
  const Lanes* high;
  Lanes low_storage;
  Lanes high_storage;
};

struct LaneResults {
  Lanes low;
  Lanes high;
  Lanes mask_bit;
};

// Handlers for opcodes that have a `compute`.
void RunLanewise(Wave& wave, const Instruction& instruction);
void RunPair(Wave& wave, const Instruction& instruction);

// A 32-bit source in all lanes, without modifiers. Absent is zero.
Lanes ReadLanes(Wave& wave, const Operand& operand);

// Writes `values` to a vector register in the given lanes.
void WriteLanes(const Lanes& values, LaneMask lanes, Lanes& target);

namespace lanewise_internal {

template <typename T>
using BitsOf =
    std::conditional_t<sizeof(T) == 2, uint16_t,
                       std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;

template <typename T>
T Get(const LaneSource& source, int lane) {
  if constexpr (std::is_same_v<T, bool>) {
    return (*source.low)[lane] != 0;
  } else if constexpr (sizeof(T) == 8) {
    return std::bit_cast<T>((*source.low)[lane] | uint64_t{(*source.high)[lane]}
                                                      << 32);
  } else {
    return std::bit_cast<T>(static_cast<BitsOf<T>>((*source.low)[lane]));
  }
}

// For each kind of result: what it means for the opcode, and how to store it.
template <typename T>
struct Result {
  static void Describe(Opcode& opcode) {
    opcode.result = TypeOf<T>();
    opcode.can_clamp = IsFloat(TypeOf<T>());
  }
  static void Put(T value, bool, int lane, LaneResults& results) {
    const auto bits = std::bit_cast<BitsOf<T>>(value);
    results.low[lane] = bits;
    if constexpr (sizeof(T) == 8) results.high[lane] = bits >> 32;
  }
};

template <>
struct Result<bool> {
  static void Describe(Opcode& opcode) { opcode.writes_mask = true; }
  static void Put(bool value, bool, int lane, LaneResults& results) {
    results.mask_bit[lane] = value;
  }
};

template <typename T>
struct Result<WithCarry<T>> {
  static void Describe(Opcode& opcode) {
    Result<T>::Describe(opcode);
    opcode.writes_mask = true;
  }
  static void Put(WithCarry<T> result, bool clamp, int lane,
                  LaneResults& results) {
    Result<T>::Put(result.value, clamp, lane, results);
    results.mask_bit[lane] = result.carry;
  }
};

template <typename T>
struct Result<Clampable<T>> {
  static void Describe(Opcode& opcode) {
    Result<T>::Describe(opcode);
    opcode.can_clamp = true;
  }
  static void Put(Clampable<T> result, bool clamp, int lane,
                  LaneResults& results) {
    using Limits = std::numeric_limits<T>;
    const int64_t value =
        clamp ? std::clamp<int64_t>(result.exact, Limits::min(), Limits::max())
              : result.exact;
    Result<T>::Put(static_cast<T>(value), clamp, lane, results);
  }
};

template <typename Function, typename R, typename... Args>
void Compute(const LaneSource* sources, bool clamp,
             LaneResults& __restrict results) {
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    for (int lane = 0; lane < kLanes; ++lane) {
      Result<R>::Put(Function{}(Get<Args>(sources[kIndex], lane)...), clamp,
                     lane, results);
    }
  }(std::index_sequence_for<Args...>{});
}

template <typename Function, typename R, typename... Args>
Opcode Describe(R (Function::*)(Args...) const) {
  Opcode opcode{.run = RunLanewise,
                .counted_as = &Counts::vector_alu,
                .sources = {TypeOf<Args>()...},
                .compute = Compute<Function, R, Args...>};
  Result<R>::Describe(opcode);
  return opcode;
}

}  // namespace lanewise_internal

template <typename Function>
Opcode Lanewise(Function) {
  return lanewise_internal::Describe(&Function::operator());
}

// The 16-bit opcodes that take op_sel write one half and keep the other. The
// older ones clear the high half.
inline Opcode IntoHalf(Opcode opcode, Opcode::Half half = Opcode::Half::kLow) {
  opcode.half = half;
  return opcode;
}

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_LANEWISE_H_
