// PTX's types.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_TYPE_H_
#define TILEPROOF_RUNTIME_SIM_PTX_TYPE_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/sim/lanes.h"

namespace tileproof::sim::ptx {

struct Type {
  enum Kind : uint8_t { kBits, kUnsigned, kSigned, kFloat, kBfloat };

  bool is_signed() const { return kind == kSigned; }
  bool is_float() const { return kind >= kFloat; }
  int total_bits() const { return bits * count; }
  bool operator==(const Type&) const = default;

  // The lowest `bits` of `value`, as a 64-bit number of this signedness.
  uint64_t Extend(uint64_t value) const {
    const uint64_t sign = uint64_t{is_signed()} << (bits - 1);
    return ((value & LowBits(bits)) ^ sign) - sign;
  }

  Kind kind = kBits;
  uint8_t bits = 32;
  uint8_t count = 1;  // 2 in f16x2.
};

inline constexpr Type kPredicate = {Type::kBits, 1};
inline constexpr Type kB32 = {Type::kBits, 32};
inline constexpr Type kB64 = {Type::kBits, 64};
inline constexpr Type kF32 = {Type::kFloat, 32};

// "u32", without its dot.
std::optional<Type> ParseType(std::string_view name);

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_TYPE_H_
