#include "verify/replay/mixture.h"

#include <array>
#include <cmath>
#include <utility>

namespace tileproof::replay {
namespace {

// A sequence of choices, all fixed by its first.
class Dice {
 public:
  explicit Dice(uint64_t state) : state_(state) {}

  uint64_t Bits() { return state_ = Mix(state_, 0); }
  int Below(size_t count) { return static_cast<int>(Bits() % count); }
  int Sign() { return 2 * Below(2) - 1; }
  template <typename Choices>
  auto Among(const Choices& choices) {
    return choices[Below(choices.size())];
  }

 private:
  uint64_t state_;
};

double RemarkableReal(const Data& data, const ElementType& type, Dice dice) {
  const double landmark = dice.Among(data.constants);
  const double sign = dice.Sign();
  const double fraction = 1 + dice.Below(8) / 8.0;
  switch (dice.Below(8)) {
    case 0:
      return sign * 0;
    case 1:
      return NAN;
    case 2:
      return sign * dice.Among(std::array<double, 4>{1, 1, 0.5, 2});
    case 3:
      return sign * dice.Among(std::array<double, 4>{
                        INFINITY, INFINITY, type.largest(),
                        type.smallest_normal() * type.epsilon()});
    case 4: {
      const int range = std::ilogb(type.largest());
      return sign * std::ldexp(fraction, dice.Below(2 * range + 1) - range);
    }
    case 5:
      return landmark * dice.Among(std::array{-1.0, 1 + sign * type.epsilon(),
                                              fraction, fraction / 2});
    default:
      return landmark;
  }
}

// It is wrapped to the type afterwards.
uint64_t RemarkableInteger(const Data& data, const ElementType& type,
                           Dice dice) {
  const double landmark = dice.Among(data.constants);
  const int sign = dice.Sign();
  const int nudge = dice.Among(std::array{-1, 0, 0, 1});
  switch (dice.Below(8)) {
    case 0:
      return 0;
    case 1:
      return sign;
    case 2:
      return static_cast<uint64_t>(type.min_integer()) + nudge;
    case 3:
      return (uint64_t{1} << dice.Below(type.width())) * sign + nudge;
    case 4:
      return static_cast<int64_t>(dice.Bits()) >>
             (63 - dice.Below(type.width()));
    default:
      if (!(std::abs(landmark) < 0x1p63)) return type.max_integer();
      return static_cast<uint64_t>(static_cast<int64_t>(landmark)) + nudge;
  }
}

Scalar Remarkable(const Data& data, const ElementType& type, uint64_t state) {
  const Dice dice(state);
  return type.is_float()
             ? Scalar::Real(type.Round(RemarkableReal(data, type, dice)))
             : Scalar::Integer(type.Wrap(RemarkableInteger(data, type, dice)));
}

}  // namespace

Scalar MixtureElement(const Data& data, const ElementType& type, int argument,
                      int64_t position) {
  Dice dice(Mix(data.seed, argument));
  // Some arguments draw alike, so that they can be equal.
  const uint64_t palette = dice.Below(4) == 0 ? data.seed : dice.Bits();
  const Family ordinary = dice.Among(std::array{
      Family::kSmallIntegers, Family::kPositive, Family::kFractions});
  // How many values there are, and in how many eighths of the elements.
  const auto [values, eighths] = dice.Among(std::array<std::pair<int, int>, 8>{
      {{1, 0}, {1, 0}, {1, 8}, {1, 8}, {1, 8}, {2, 8}, {1, 3}, {64, 8}}});
  Dice place(Mix(dice.Bits(), position));
  if (place.Below(8) >= eighths) {
    return DataElement({ordinary, data.seed}, type, argument, position);
  }
  return Remarkable(data, type, Mix(palette, place.Below(values)));
}

}  // namespace tileproof::replay
