// cvt, between any two of the integer and float types.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "runtime/sim/ptx/decoder.h"
#include "runtime/sim/ptx/floats.h"

namespace tileproof::sim::ptx {
namespace {

using U64 = uint64_t;
using I128 = __int128;

U64 Saturate(Type type, I128 value) {
  const I128 limit = I128{1} << (type.bits - type.is_signed());
  return std::clamp(value, type.is_signed() ? -limit : 0, limit - 1);
}

double RoundToInteger(double value, Rounding rounding) {
  switch (rounding) {
    case Rounding::kNearestEven:
      return std::nearbyint(value);
    case Rounding::kTowardZero:
      return std::trunc(value);
    case Rounding::kDown:
      return std::floor(value);
    case Rounding::kUp:
      return std::ceil(value);
  }
}

// The ISA gives a NaN the top bit alone if either type has 64 bits, else zero.
U64 ToInteger(Type to, Type from, double whole) {
  if (!std::isnan(whole)) {
    return Saturate(to, static_cast<I128>(std::clamp(whole, -0x1p65, 0x1p65)));
  }
  return to.Extend(U64{to.bits == 64 || from.bits == 64} << (to.bits - 1));
}

void ConvertInteger(Decoder& decoder, Type to, Type from) {
  auto is_negative = [=](U64 a) { return from.is_signed() && a >> 63; };
  if (to.is_float()) {
    const auto rounding = Rounding(decoder.TakeOne({"rn", "rz", "rm", "rp"}));
    decoder.Lanewise<1>([=](U64 a) {
      return FromInteger(to, is_negative(a), is_negative(a) ? -a : a, rounding);
    });
  } else if (decoder.Take("sat")) {
    decoder.Lanewise<1>([=](U64 a) {
      return Saturate(to, is_negative(a) ? -I128{-a} : I128{a});
    });
  } else {
    decoder.Lanewise<1>([=](U64 a) { return to.Extend(a); });
  }
}

void ConvertFloat(Decoder& decoder, Type to, Type from) {
  // .ftz acts on f32 alone.
  const bool flushes = decoder.Take("ftz");
  const Clamps before = {.flushes = flushes && from == kF32};
  const Clamps after = {flushes && to == kF32, decoder.Take("sat"),
                        decoder.Take("relu")};
  const std::optional<int> whole =
      decoder.TakeAny({"rni", "rzi", "rmi", "rpi"});
  auto read = [=](U64 a) {
    const double value = before.OnSource(from, a);
    return whole ? RoundToInteger(value, Rounding(*whole)) : value;
  };
  if (!to.is_float()) {
    if (!whole) decoder.Refuse("it does not say how to round");
    return decoder.Lanewise<1>(
        [=](U64 a) { return ToInteger(to, from, read(a)); });
  }
  const auto rounding =
      Rounding(decoder.TakeAny({"rn", "rz", "rm", "rp"}).value_or(0));
  auto convert = [=](U64 a) {
    return after.OnResult(to, FromDouble(to, read(a), rounding));
  };
  if (to.count == 1) return decoder.Lanewise<1>(convert);
  // The first source goes to the upper half.
  decoder.AddSource(from);
  decoder.Lanewise<2>(
      [=](U64 a, U64 b) { return convert(a) << 16 | convert(b); });
}

void Convert(Decoder& decoder) {
  const Type to = decoder.TakeType();
  const Type from = decoder.TakeType();
  if (from.count > 1 || (to.count > 1 && !(to.is_float() && from == kF32))) {
    decoder.Refuse("it does not take these types");
  }
  decoder.AddResult(to, 1, Decoder::Fit::kOrWider);
  decoder.AddSource(from, 1, Decoder::Fit::kOrWider);
  (from.is_float() ? ConvertFloat : ConvertInteger)(decoder, to, from);
}

}  // namespace

void AddConversionRules(Rules& rules) { rules["cvt"] = Convert; }

}  // namespace tileproof::sim::ptx
