#include "verify/replay/data.h"

#include <array>
#include <cmath>

#include "verify/replay/mixture.h"

namespace tileproof::replay {
namespace {

struct Draw {
  int64_t Small() const { return 1 + static_cast<int64_t>((bits >> 8) & 15); }
  int64_t Sign() const { return (bits & 1) != 0 ? -1 : 1; }
  int64_t Unit() const { return static_cast<int64_t>((bits >> 8) % 3) - 1; }
  double Fraction() const { return 0.25 + 1.75 * 0x1p-53 * (bits >> 11); }
  // One in 4, 32, 256 or 2048, so that some seed suits each length of row.
  bool IsRare() const {
    const int sparsity = 2 + 3 * seed;
    return (bits >> 16 & ((uint64_t{1} << sparsity % 12) - 1)) == 0;
  }
  template <typename Choices>
  auto Among(const Choices& choices) const {
    return choices[(bits >> 32) % choices.size()];
  }

  uint64_t bits;
  int seed;
};

int64_t Integer(const Data& data, const ElementType& type, int64_t position,
                Draw draw) {
  const int64_t least = type.min_integer();
  const int64_t most = type.max_integer();
  switch (data.family) {
    case Family::kFractions:
    case Family::kAnyBits:
      return static_cast<int64_t>(draw.bits) >> (type.is_index() ? 40 : 0);
    case Family::kNegativeZero:
      return 0;
    case Family::kNegative:
      return -draw.Small();
    case Family::kPositive:
      return draw.Small();
    case Family::kUnits:
    case Family::kTiny:
      return draw.Unit();
    case Family::kAlternating:
      return (position % 2 == 0 ? 1 : -1) * (most / 20 * 9 + most % 20 / 2);
    case Family::kSparseNan:
    case Family::kSparseInfinity:
      if (draw.IsRare()) return draw.Sign() < 0 ? least : most;
      break;
    case Family::kSpecial:
      return draw.Among(
          std::array<int64_t, 7>{least, least + 1, -1, 0, 1, most - 1, most});
    case Family::kConstants:
      if (const double constant = draw.Among(data.constants);
          std::abs(constant) < 0x1p62) {
        return static_cast<int64_t>(constant) + draw.Unit();
      }
      break;
    case Family::kSmallIntegers:
    case Family::kMixture:
      break;
  }
  return draw.Sign() * draw.Small();
}

double Real(const Data& data, const ElementType& type, int64_t position,
            Draw draw) {
  const auto sign = static_cast<double>(draw.Sign());
  switch (data.family) {
    case Family::kFractions:
      return sign * draw.Fraction();
    case Family::kNegativeZero:
      return -0.0;
    case Family::kNegative:
      return -draw.Fraction();
    case Family::kPositive:
      return draw.Fraction();
    case Family::kUnits:
      // With an odd seed most are zeros, whose signs only meet each other.
      return draw.Unit() == 0 || (draw.seed % 2 == 1 && draw.bits % 16 > 3)
                 ? sign * 0.0
                 : sign;
    case Family::kTiny:
      return sign * draw.Fraction() * type.epsilon();
    case Family::kAlternating:
      return (position % 2 == 0 ? 0.45 : -0.45) * type.largest();
    case Family::kSparseNan:
      if (draw.IsRare()) return NAN;
      break;
    case Family::kSparseInfinity:
      if (draw.IsRare()) return sign * INFINITY;
      break;
    case Family::kSpecial:
      return sign * draw.Among(std::array<double, 7>{
                        0, 1, 0.5, INFINITY, NAN, type.largest(),
                        type.smallest_normal() * type.epsilon()});
    case Family::kAnyBits:
      return sign * std::ldexp(draw.Fraction(),
                               static_cast<int>((draw.bits >> 1 & 31)) - 17);
    case Family::kConstants:
      return draw.Among(data.constants) *
             (1 + static_cast<double>(draw.Unit()) * type.epsilon());
    case Family::kSmallIntegers:
    case Family::kMixture:
      break;
  }
  return sign * static_cast<double>(draw.Small());
}

}  // namespace

Scalar DataElement(const Data& data, const ElementType& type, int argument,
                   int64_t position) {
  if (data.family == Family::kMixture) {
    return MixtureElement(data, type, argument, position);
  }
  if (data.family == Family::kNegativeZero && argument + 1 == data.seed) {
    return type.is_float() ? Scalar::Real(1) : Scalar::Integer(type.Wrap(1));
  }
  // A coincidence that all elements must share is likely only if they are
  // alike.
  const bool is_uniform =
      data.seed >= 8 && data.seed % 4 >= 2 &&
      (data.family == Family::kUnits || data.family == Family::kSpecial ||
       data.family == Family::kConstants);
  const Draw draw{Mix(data.seed << 16 | argument, is_uniform ? 0 : position),
                  data.seed};
  Data own = data;
  // A fault may need a constant in one place and an ordinary value in another.
  if (data.family == Family::kConstants && data.seed > 0 &&
      (draw.bits & 2) != 0) {
    own.family = draw.Among(
        std::array{Family::kSmallIntegers, Family::kSpecial, Family::kAnyBits});
  }
  if (type.is_float()) {
    return Scalar::Real(type.Round(Real(own, type, position, draw)));
  }
  return Scalar::Integer(type.Wrap(Integer(own, type, position, draw)));
}

}  // namespace tileproof::replay
