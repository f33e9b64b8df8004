// Bit manipulation that scalar and vector opcodes share.

#ifndef TILEPROOF_RUNTIME_SIM_BIT_OPS_H_
#define TILEPROOF_RUNTIME_SIM_BIT_OPS_H_

#include <bit>
#include <cstdint>
#include <type_traits>

#include "runtime/sim/lanes.h"

namespace tileproof::sim {

template <typename T>
inline constexpr int kBitsIn = 8 * sizeof(T);

// Shifts use only as many bits of the count as the type needs.
template <typename T>
T ShiftLeft(T value, uint32_t count) {
  return value << (count % kBitsIn<T>);
}
template <typename T>
T ShiftRight(T value, uint32_t count) {
  return value >> (count % kBitsIn<T>);
}

// `width` bits from `offset` on, sign-extended if T is signed.
template <typename T>
T ExtractBits(T value, uint32_t offset, uint32_t width) {
  value = ShiftRight(value, offset);
  if (width == 0) return 0;
  if (width >= kBitsIn<T>) return value;
  const int unused = kBitsIn<T> - width;
  return static_cast<T>(value << unused) >> unused;
}

// `width` ones from `offset` on.
template <typename T>
T BitMask(uint32_t width, uint32_t offset) {
  return ShiftLeft<T>(LowBits(width % kBitsIn<T>), offset);
}

// The searches give -1 if they find nothing.
template <typename T>
int32_t FindLowestOne(T value) {
  return value == 0 ? -1 : std::countr_zero(value);
}
// Counts from the top to the first one, or to the first bit unlike the sign.
template <typename T>
int32_t FindHighestBit(T value) {
  const std::make_unsigned_t<T> bits =
      std::is_signed_v<T> && value < T{0} ? ~value : value;
  return bits == 0 ? -1 : std::countl_zero(bits);
}

template <typename T>
T MultiplyHigh(T a, T b) {
  using Wide = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
  return Wide{a} * b >> 32;
}

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_BIT_OPS_H_
