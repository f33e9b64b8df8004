#include "runtime/sim/ptx/floats.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tileproof::sim::ptx {
namespace {

int FractionBits(Type type) {
  if (type.kind == Type::kBfloat) return 7;
  return type.bits == 16 ? 10 : type.bits == 32 ? 23 : 52;
}

uint64_t SignBit(Type type) { return uint64_t{1} << (type.bits - 1); }

uint64_t Infinity(Type type) {
  return (SignBit(type) - 1) & ~LowBits(FractionBits(type));
}

uint64_t Flush(Type type, uint64_t bits) {
  return (bits & Infinity(type)) == 0 ? bits & SignBit(type) : bits;
}

// The float nearest to significand * 2^exponent, in the given direction.
uint64_t Round(Type type, bool is_negative, uint64_t significand, int exponent,
               Rounding rounding) {
  const uint64_t sign = is_negative ? SignBit(type) : 0;
  if (significand == 0) return sign;
  const int fraction_bits = FractionBits(type);
  const int lowest = 2 - (1 << (type.bits - fraction_bits - 2));
  const int scale =
      std::max<int>(exponent + std::bit_width(significand) - 1, lowest);
  const int dropped = scale - fraction_bits - exponent;
  const uint64_t kept = dropped <= 0   ? significand << -dropped
                        : dropped < 64 ? significand >> dropped
                                       : 0;
  // As a fraction of the last place.
  const uint64_t rest = dropped <= 0    ? 0
                        : dropped <= 64 ? significand << (64 - dropped)
                                        : 1;
  constexpr uint64_t kHalf = uint64_t{1} << 63;
  const bool nearest = rounding == Rounding::kNearestEven;
  const bool outward =
      rounding == (is_negative ? Rounding::kDown : Rounding::kUp);
  const bool up = nearest ? rest > kHalf || (rest == kHalf && kept % 2 == 1)
                          : outward && rest != 0;
  // The leading one, and a carry out of the fraction, add to the exponent.
  const uint64_t bits =
      (static_cast<uint64_t>(scale - lowest) << fraction_bits) + kept + up;
  return sign | std::min(bits, Infinity(type) - !(nearest || outward));
}

}  // namespace

double ToDouble(Type type, uint64_t bits) {
  if (type.bits == 64) return std::bit_cast<double>(bits);
  if (type.kind == Type::kBfloat) bits <<= 16;
  if (type.kind == Type::kBfloat || type.bits == 32) {
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  }
  return static_cast<float>(
      std::bit_cast<_Float16>(static_cast<uint16_t>(bits)));
}

uint64_t FromDouble(Type type, double value, Rounding rounding) {
  if (std::isnan(value)) return SignBit(type) - 1;
  const auto bits = std::bit_cast<uint64_t>(value);
  if (type.bits == 64) return bits;
  if (std::isinf(value))
    return (value < 0 ? SignBit(type) : 0) | Infinity(type);
  const int biased = bits >> 52 & 0x7ff;
  return Round(type, std::signbit(value),
               (bits & LowBits(52)) | uint64_t{biased != 0} << 52,
               std::max(biased, 1) - 1075, rounding);
}

uint64_t FromInteger(Type type, bool is_negative, uint64_t magnitude,
                     Rounding rounding) {
  return Round(type, is_negative, magnitude, 0, rounding);
}

double Clamps::OnSource(Type type, uint64_t bits) const {
  return ToDouble(type, flushes ? Flush(type, bits) : bits);
}

uint64_t Clamps::OnResult(Type type, uint64_t bits) const {
  if (flushes) bits = Flush(type, bits);
  if (!saturates && !relu) return bits;
  const double value = ToDouble(type, bits);
  if (std::signbit(value) || (saturates && std::isnan(value))) return 0;
  return saturates && value > 1 ? FromDouble(type, 1, {}) : bits;
}

}  // namespace tileproof::sim::ptx
