#include "runtime/element_type.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace tileproof {
namespace {

struct Facts {
  std::string_view name;
  int bytes;
  int fraction_bits = 0;
};

// In the order of ElementType.
constexpr std::array<Facts, 10> kFacts = {{{"i1", 1},
                                           {"i8", 1},
                                           {"i16", 2},
                                           {"i32", 4},
                                           {"i64", 8},
                                           {"index", 8},
                                           {"f16", 2, 10},
                                           {"bf16", 2, 7},
                                           {"f32", 4, 23},
                                           {"f64", 8, 52}}};

const Facts& FactsOf(ElementType type) {
  return kFacts[static_cast<int>(type)];
}

// A 16-bit IEEE format: a sign, an exponent, and `fraction_bits` more.
struct HalfFormat {
  int fraction_bits;

  int one() const { return 1 << fraction_bits; }
  int infinity() const { return 0x8000 - one(); }
  int min_exponent() const { return 2 - (0x4000 >> fraction_bits); }

  double Decode(int64_t bits) const {
    const int magnitude = bits & 0x7fff;
    // Subnormals share the scale of the smallest normals.
    const int scale = std::max(magnitude / one() - 1, 0);
    double value = std::ldexp(magnitude - scale * one(),
                              scale + min_exponent() - fraction_bits);
    if (magnitude >= infinity()) {
      value = magnitude == infinity() ? INFINITY : NAN;
    }
    return bits & 0x8000 ? -value : value;
  }

  int16_t Encode(double value) const {
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isnan(value)) return infinity() + one() / 2;
    if (std::isinf(value)) return sign | infinity();
    const int exponent = std::max(std::ilogb(value), min_exponent());
    const int significand =
        std::nearbyint(std::ldexp(std::abs(value), fraction_bits - exponent));
    return sign | std::min((exponent - min_exponent()) * one() + significand,
                           infinity());
  }
};

}  // namespace

std::string_view NameOf(ElementType type) { return FactsOf(type).name; }

std::optional<ElementType> ParseElementType(std::string_view name) {
  const auto* found = std::ranges::find(kFacts, name, &Facts::name);
  if (found == kFacts.end()) return std::nullopt;
  return static_cast<ElementType>(found - kFacts.begin());
}

int ByteWidth(ElementType type) { return FactsOf(type).bytes; }

bool IsFloat(ElementType type) { return FactsOf(type).fraction_bits > 0; }

double Epsilon(ElementType type) {
  return IsFloat(type) ? std::ldexp(1.0, -FactsOf(type).fraction_bits) : 0;
}

double BitsToDouble(ElementType type, int64_t bits) {
  if (!IsFloat(type)) return bits;
  if (type == ElementType::kF64) return std::bit_cast<double>(bits);
  if (type == ElementType::kF32) {
    return std::bit_cast<float>(static_cast<int32_t>(bits));
  }
  return HalfFormat{FactsOf(type).fraction_bits}.Decode(bits);
}

int64_t DoubleToBits(ElementType type, double value) {
  if (!IsFloat(type)) return value;
  if (type == ElementType::kF64) return std::bit_cast<int64_t>(value);
  if (type == ElementType::kF32) {
    return std::bit_cast<int32_t>(static_cast<float>(value));
  }
  return HalfFormat{FactsOf(type).fraction_bits}.Encode(value);
}

}  // namespace tileproof
