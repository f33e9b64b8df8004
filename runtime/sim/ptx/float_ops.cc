// Float arithmetic and comparison.
//
// The narrower types compute in f64. Where that is not exact, the result is
// rounded to odd, so that the second rounding gives what one alone would have.

#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>

#include "runtime/sim/ptx/decoder.h"
#include "runtime/sim/ptx/floats.h"

namespace tileproof::sim::ptx {
namespace {

using U64 = uint64_t;

struct Form {
  bool IsPlainF32() const {
    return type == kF32 && rounding == Rounding::kNearestEven &&
           !clamps.flushes && !clamps.saturates && !clamps.relu;
  }

  Type type;
  Rounding rounding;
  Clamps clamps;
};

Form TakeForm(Decoder& decoder) {
  const Form form = {
      decoder.TakeType(),
      Rounding(decoder.TakeAny({"rn", "rz", "rm", "rp"}).value_or(0)),
      {decoder.Take("ftz"), decoder.Take("sat"), decoder.Take("relu")}};
  if (form.type.bits == 64 && form.rounding != Rounding::kNearestEven) {
    decoder.Refuse("f64 rounds only to nearest here");
  }
  return form;
}

template <typename... Doubles>
void Apply(Decoder& decoder, Form form, double (*function)(Doubles...)) {
  decoder.AddOperands(form.type, sizeof...(Doubles));
  decoder.Lanewise<sizeof...(Doubles)>([=](auto... sources) {
    const auto [type, rounding, clamps] = form;
    U64 result = 0;
    for (int shift = 0; shift < type.total_bits(); shift += type.bits) {
      const double value = function(clamps.OnSource(type, sources >> shift)...);
      result |= clamps.OnResult(type, FromDouble(type, value, rounding))
                << shift;
    }
    return result;
  });
}

// The common case, as vector code.
template <int kCount>
void ApplyToPlainF32(Decoder& decoder, auto function) {
  decoder.AddOperands(kF32, kCount);
  decoder.Lanewise<kCount>([=](auto... sources) -> U64 {
    const float value =
        function(std::bit_cast<float>(static_cast<uint32_t>(sources))...);
    return std::isnan(value) ? 0x7fff'ffff : std::bit_cast<uint32_t>(value);
  });
}

double SumToOdd(double a, double b) {
  const double sum = a + b;
  const double of_b = sum - a;
  const double error = (a - (sum - of_b)) + (b - of_b);
  if (!std::isfinite(sum) || error == 0 || std::bit_cast<U64>(sum) % 2 == 1) {
    return sum;
  }
  return std::nextafter(sum, error * INFINITY);
}

// The product is exact in f64. Only when rounding down is x - x a negative
// zero.
template <bool kRoundsDown>
double MultiplyAddToOdd(double a, double b, double c) {
  return kRoundsDown ? -SumToOdd(-a * b, -c) : SumToOdd(a * b, c);
}

// `as` states an op in terms of a fused multiply-add.
template <typename... Doubles>
void ApplyFused(Decoder& decoder, auto as) {
  using As = decltype(as);
  const Form form = TakeForm(decoder);
  constexpr auto kFma = [](auto a, auto b, auto c) {
    using Float = decltype(a);
    return std::fma(a, static_cast<Float>(b), static_cast<Float>(c));
  };
  if (form.IsPlainF32()) {
    return ApplyToPlainF32<sizeof...(Doubles)>(
        decoder, [=](auto... sources) { return as(kFma, sources...); });
  }
  Apply(
      decoder, form,
      form.type.bits == 64
          ? +[](Doubles... x) { return As()(decltype(kFma)(), x...); }
      : form.rounding == Rounding::kDown
          ? +[](Doubles... x) { return As()(MultiplyAddToOdd<true>, x...); }
          : +[](Doubles... x) { return As()(MultiplyAddToOdd<false>, x...); });
}

template <int kSign>
void Add(Decoder& decoder) {
  ApplyFused<double, double>(
      decoder, [](auto fma, auto a, auto b) { return fma(b, kSign, a); });
}

void MultiplyAdd(Decoder& decoder) {
  ApplyFused<double, double, double>(
      decoder, [](auto fma, auto a, auto b, auto c) { return fma(a, b, c); });
}

void Multiply(Decoder& decoder) {
  const Form form = TakeForm(decoder);
  if (form.IsPlainF32()) return ApplyToPlainF32<2>(decoder, std::multiplies());
  Apply(decoder, form, +[](double a, double b) { return a * b; });
}

// An inexact quotient or root of f32 lies too far from every f32 for f64 to
// round it onto one. The approximate forms give the rounded true value.
template <auto kFunction>
void Function(Decoder& decoder) {
  decoder.TakeAny({"approx", "full"});
  Apply(decoder, TakeForm(decoder), +kFunction);
}

// -0 is less than +0. Without .NaN, a NaN gives way to a number.
template <bool kIsMin, bool kKeepsNan>
double Extremum(double a, double b) {
  if (std::isnan(a)) return kKeepsNan ? a : b;
  if (std::isnan(b)) return kKeepsNan ? b : a;
  return (a < b || (a == b && std::signbit(a))) == kIsMin ? a : b;
}

template <bool kIsMin>
void MinOrMax(Decoder& decoder) {
  const bool keeps_nan = decoder.Take("NaN");
  Apply(decoder, TakeForm(decoder),
        keeps_nan ? Extremum<kIsMin, true> : Extremum<kIsMin, false>);
}

// The sign of the first, on the second.
void CopySign(Decoder& decoder) {
  const Type type = decoder.TakeType();
  decoder.AddOperands(type, 2);
  const U64 sign = U64{1} << (type.bits - 1);
  decoder.Lanewise<2>([=](U64 a, U64 b) { return (a & sign) | (b & ~sign); });
}

void SetPredicate(Decoder& decoder) {
  // One bit each for less, equal, greater and unordered.
  const int relation =
      1 + decoder.TakeOne({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                           "ltu", "equ", "leu", "gtu", "neu", "geu"});
  const Clamps clamps = {.flushes = decoder.Take("ftz")};
  const Type type = decoder.TakeType();
  decoder.AddResult(kPredicate, type.count);
  decoder.AddSource(type);
  decoder.AddSource(type);
  decoder.Lanewise<2>([=](U64 x, U64 y) {
    U64 result = 0;
    for (int i = 0; i < type.count; ++i) {
      const double a = clamps.OnSource(type, x >> 16 * i);
      const double b = clamps.OnSource(type, y >> 16 * i);
      const int order = a < b ? 0 : a == b ? 1 : a > b ? 2 : 3;
      result |= (relation >> order & 1) << i;
    }
    return result;
  });
}

}  // namespace

void AddFloatRules(Rules& rules) {
  rules["add"] = Add<1>;
  rules["sub"] = Add<-1>;
  rules["mul"] = Multiply;
  rules["fma"] = MultiplyAdd;
  rules["div"] = Function<[](double a, double b) { return a / b; }>;
  rules["rcp"] = Function<[](double a) { return 1 / a; }>;
  rules["sqrt"] = Function<[](double a) { return std::sqrt(a); }>;
  rules["rsqrt"] = Function<[](double a) { return 1 / std::sqrt(a); }>;
  rules["ex2"] = Function<[](double a) { return std::exp2(a); }>;
  rules["lg2"] = Function<[](double a) { return std::log2(a); }>;
  rules["sin"] = Function<[](double a) { return std::sin(a); }>;
  rules["cos"] = Function<[](double a) { return std::cos(a); }>;
  rules["tanh"] = Function<[](double a) { return std::tanh(a); }>;
  rules["neg"] = Function<[](double a) { return -a; }>;
  rules["abs"] = Function<[](double a) { return std::abs(a); }>;
  rules["min"] = MinOrMax<true>;
  rules["max"] = MinOrMax<false>;
  rules["copysign"] = CopySign;
  rules["setp"] = SetPredicate;
}

}  // namespace tileproof::sim::ptx
