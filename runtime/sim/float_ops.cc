// Vector float arithmetic and conversions. Where hardware only approximates a
// function, the result here is the rounded true value.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <string_view>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanewise.h"
#include "runtime/sim/opcodes.h"

namespace tileproof::sim {
namespace {

// The type in which <cmath> computes for T.
template <typename T>
using Math = std::conditional_t<std::is_same_v<T, float>, float, double>;

template <typename T>
T Fma(T a, T b, T c) {
  return static_cast<T>(std::fma(Math<T>{a}, Math<T>{b}, Math<T>{c}));
}

// A signalling NaN gives a quiet one, a quiet one is ignored, and -0 < +0.
template <bool kMax, typename T>
T Extreme(T a, T b) {
  if (__builtin_issignaling(a) || __builtin_issignaling(b)) return a + b;
  if (__builtin_isnan(a)) return b;
  if (__builtin_isnan(b)) return a;
  const bool a_is_less = a == b ? std::signbit(Math<T>{a}) : a < b;
  return a_is_less == kMax ? b : a;
}
template <typename T>
T Min(T a, T b) {
  return Extreme<false>(a, b);
}
template <typename T>
T Max(T a, T b) {
  return Extreme<true>(a, b);
}

template <typename T>
T Median(T a, T b, T c) {
  if (__builtin_isnan(a) || __builtin_isnan(b) || __builtin_isnan(c))
    return Min(Min(a, b), c);
  return Max(Min(a, b), Min(Max(a, b), c));
}

// Toward zero, saturating, with NaN going to zero.
template <typename Integer>
Integer ToInteger(double value) {
  using Limits = std::numeric_limits<Integer>;
  return std::isnan(value) ? 0
                           : static_cast<Integer>(std::clamp<double>(
                                 value, Limits::min(), Limits::max()));
}

uint32_t BitsOfHalf(Half value) { return std::bit_cast<uint16_t>(value); }

uint32_t HalfTowardZero(float value) {
  const Half nearest = static_cast<Half>(value);
  return BitsOfHalf(nearest) - (std::abs(float{nearest}) > std::abs(value));
}

// Whether `value` is too small to be a normal T.
template <typename T>
bool IsDenormal(auto value) {
  return value != 0 && std::abs(value) < std::numeric_limits<T>::min();
}

// The f32 transcendental unit has no denormals, whatever the mode.
template <typename T>
T FlushIfF32(T value) {
  return std::is_same_v<T, float> && IsDenormal<float>(Math<T>{value})
             ? value * T{0}
             : value;
}

template <typename T, typename Function>
Opcode Transcendental(Function) {
  return Lanewise([](T a) {
    return FlushIfF32(static_cast<T>(Function{}(FlushIfF32(a))));
  });
}

template <typename T>
void AddForAllWidths(OpcodeTable& table, std::string_view type) {
  constexpr bool kIsHalf = std::is_same_v<T, Half>;
  using Exponent = std::conditional_t<kIsHalf, int16_t, int32_t>;
  auto add = [&](std::string_view name, const Opcode& opcode) {
    table.Add(absl::StrCat("v_", name, "_", type), opcode);
  };
  add("add", Lanewise([](T a, T b) -> T { return a + b; }));
  add("mul", Lanewise([](T a, T b) -> T { return a * b; }));
  add("min", Lanewise([](T a, T b) { return Min(a, b); }));
  add("max", Lanewise([](T a, T b) { return Max(a, b); }));
  const Opcode fma = Lanewise([](T a, T b, T c) { return Fma(a, b, c); });
  add("fma", kIsHalf ? IntoHalf(fma) : fma);
  add(kIsHalf ? "fma_legacy" : "fmac", kIsHalf ? fma : Accumulating(fma));
  add("trunc", Lanewise([](T a) -> T { return std::trunc(Math<T>{a}); }));
  add("floor", Lanewise([](T a) -> T { return std::floor(Math<T>{a}); }));
  add("ceil", Lanewise([](T a) -> T { return std::ceil(Math<T>{a}); }));
  add("rndne", Lanewise([](T a) -> T { return std::nearbyint(Math<T>{a}); }));
  add("ldexp",
      Lanewise([](T a, Exponent n) -> T { return std::ldexp(Math<T>{a}, n); }));
  add("frexp_mant", Lanewise([](T a) -> T {
        int exponent;
        return std::frexp(Math<T>{a}, &exponent);
      }));
  add(kIsHalf ? "frexp_exp_i16" : "frexp_exp_i32",
      Lanewise([](T a) -> Exponent {
        return a != 0 && __builtin_isfinite(a) ? std::ilogb(Math<T>{a}) + 1 : 0;
      }));
  add("rcp", Transcendental<T>([](double a) { return 1 / a; }));
  add("sqrt", Transcendental<T>([](double a) { return std::sqrt(a); }));
  add("rsq", Transcendental<T>([](double a) { return 1 / std::sqrt(a); }));
}

// Gives a quotient its sign, and replaces it where no iteration can find it.
template <typename T>
T FixUpQuotient(T quotient, T denominator, T numerator) {
  const double d = denominator;
  const double n = numerator;
  const double exact = n / d;
  const bool is_special =
      !std::isfinite(n) || !std::isfinite(d) || n == 0 || d == 0;
  const bool is_out_of_range =
      static_cast<T>(exact) == 0 || __builtin_isinf(static_cast<T>(exact));
  return static_cast<T>(is_special || is_out_of_range
                            ? exact
                            : std::copysign(double{quotient}, exact));
}

template <typename T>
void AddForF16AndF32(OpcodeTable& table, std::string_view type) {
  auto add = [&](std::string_view name, const Opcode& opcode) {
    table.Add(absl::StrCat("v_", name, "_", type), opcode);
  };
  auto add_ternary = [&](std::string_view name, auto function) {
    add(name, std::is_same_v<T, Half> ? IntoHalf(Lanewise(function))
                                      : Lanewise(function));
  };
  add("sub", Lanewise([](T a, T b) -> T { return a - b; }));
  add("subrev", Lanewise([](T a, T b) -> T { return b - a; }));
  add("exp", Transcendental<T>([](double a) { return std::exp2(a); }));
  add("log", Transcendental<T>([](double a) { return std::log2(a); }));
  add("sin", Transcendental<T>(
                 [](double a) { return std::sin(2 * std::numbers::pi * a); }));
  add("cos", Transcendental<T>(
                 [](double a) { return std::cos(2 * std::numbers::pi * a); }));
  add_ternary("min3", [](T a, T b, T c) { return Min(Min(a, b), c); });
  add_ternary("max3", [](T a, T b, T c) { return Max(Max(a, b), c); });
  add_ternary("minmax", [](T a, T b, T c) { return Max(Min(a, b), c); });
  add_ternary("maxmin", [](T a, T b, T c) { return Min(Max(a, b), c); });
  add_ternary("med3", [](T a, T b, T c) { return Median(a, b, c); });
  add_ternary("div_fixup",
              [](T q, T d, T n) { return FixUpQuotient(q, d, n); });
}

// The constants of the division of f32 and of f64.
template <typename T>
struct Division {
  static constexpr bool kIsF32 = std::is_same_v<T, float>;
  using Wider = std::conditional_t<kIsF32, double, long double>;
  static constexpr int kScale = kIsF32 ? 64 : 128;
  static constexpr int kLargestStep = kIsF32 ? 96 : 768;
  static constexpr int kTinyExponent = kIsF32 ? 23 : 53;
  static constexpr int kBias = std::numeric_limits<T>::max_exponent - 1;

  static int BiasedExponent(T value) {
    const auto bits = std::bit_cast<lanewise_internal::BitsOf<T>>(value);
    return bits << 1 >> std::numeric_limits<T>::digits;
  }

  // Scales `value`, which is the numerator or the denominator, so that no step
  // of the Newton iteration is denormal. The carry says that the quotient is
  // scaled.
  static WithCarry<T> Scale(T value, T denominator, T numerator) {
    auto scaled = [&](bool applies, int exponent) {
      return applies ? std::ldexp(value, exponent) : value;
    };
    if (numerator == 0 || denominator == 0)
      return {std::numeric_limits<T>::quiet_NaN(), false};
    if (BiasedExponent(numerator) - BiasedExponent(denominator) >= kLargestStep)
      return {scaled(value == denominator, kScale), true};
    if (IsDenormal<T>(denominator)) return {scaled(true, kScale), false};
    const bool tiny_quotient = IsDenormal<T>(Wider{numerator} / denominator);
    if (IsDenormal<T>(Wider{1} / denominator)) {
      return {scaled(!tiny_quotient || value == denominator, -kScale),
              tiny_quotient};
    }
    if (tiny_quotient) return {scaled(value == numerator, kScale), true};
    return {scaled(BiasedExponent(numerator) <= kTinyExponent, kScale), false};
  }

  // The iteration's last step, which also undoes the scaling of the quotient
  // `c`.
  static T Finish(T a, T b, T c, bool is_scaled) {
    if (!is_scaled) return std::fma(a, b, c);
    return std::ldexp(std::fma(Wider{a}, Wider{b}, Wider{c}),
                      BiasedExponent(c) > kBias ? kScale : -kScale);
  }

  static void Add(OpcodeTable& table, std::string_view type) {
    table.Add(absl::StrCat("v_div_scale_", type),
              Lanewise([](T x, T d, T n) { return Scale(x, d, n); }));
    table.Add(absl::StrCat("v_div_fmas_", type),
              ReadingVcc(Lanewise([](T a, T b, T c, bool is_scaled) {
                return Finish(a, b, c, is_scaled);
              })));
  }
};

template <typename To, typename From>
Opcode Convert() {
  return Lanewise([](From a) {
    if constexpr (std::is_integral_v<To>) {
      return ToInteger<To>(a);
    } else {
      return static_cast<To>(a);
    }
  });
}

template <int kByte>
Opcode ConvertByte() {
  return Lanewise([](uint32_t a) -> float { return a >> (8 * kByte) & 0xff; });
}

void AddConversions(OpcodeTable& table) {
  table.Add("v_cvt_f16_f32", Convert<Half, float>());
  table.Add("v_cvt_f16_i16", Convert<Half, int16_t>());
  table.Add("v_cvt_f16_u16", Convert<Half, uint16_t>());
  table.Add("v_cvt_f32_f16", Convert<float, Half>());
  table.Add("v_cvt_f32_f64", Convert<float, double>());
  table.Add("v_cvt_f32_i32", Convert<float, int32_t>());
  table.Add("v_cvt_f32_u32", Convert<float, uint32_t>());
  table.Add("v_cvt_f64_f32", Convert<double, float>());
  table.Add("v_cvt_f64_i32", Convert<double, int32_t>());
  table.Add("v_cvt_f64_u32", Convert<double, uint32_t>());
  table.Add("v_cvt_i16_f16", Convert<int16_t, Half>());
  table.Add("v_cvt_u16_f16", Convert<uint16_t, Half>());
  table.Add("v_cvt_i32_f32", Convert<int32_t, float>());
  table.Add("v_cvt_u32_f32", Convert<uint32_t, float>());
  table.Add("v_cvt_i32_f64", Convert<int32_t, double>());
  table.Add("v_cvt_u32_f64", Convert<uint32_t, double>());
  table.Add("v_cvt_f32_ubyte0", ConvertByte<0>());
  table.Add("v_cvt_f32_ubyte1", ConvertByte<1>());
  table.Add("v_cvt_f32_ubyte2", ConvertByte<2>());
  table.Add("v_cvt_f32_ubyte3", ConvertByte<3>());
  table.Add("v_cvt_flr_i32_f32", Lanewise([](float a) {
              return ToInteger<int32_t>(std::floor(a));
            }));
  table.Add("v_cvt_rpi_i32_f32", Lanewise([](float a) {
              return ToInteger<int32_t>(std::floor(a + 0.5));
            }));
  table.Add("v_cvt_pkrtz_f16_f32", Lanewise([](float a, float b) {
              return HalfTowardZero(a) | HalfTowardZero(b) << 16;
            }));
  table.Add("v_pack_b32_f16", Lanewise([](Half a, Half b) {
              return BitsOfHalf(a) | BitsOfHalf(b) << 16;
            }));
}

}  // namespace

void AddFloatOps(OpcodeTable& table) {
  AddForAllWidths<Half>(table, "f16");
  AddForAllWidths<float>(table, "f32");
  AddForAllWidths<double>(table, "f64");
  AddForF16AndF32<Half>(table, "f16");
  AddForF16AndF32<float>(table, "f32");
  AddConversions(table);
  table.Add("v_rcp_iflag_f32", *table.Find("v_rcp_f32"));
  table.Add("v_fmamk_f32", *table.Find("v_fma_f32"));
  table.Add("v_fmaak_f32", *table.Find("v_fma_f32"));
  const Opcode mad = Lanewise([](float a, float b, float c) {
    return FlushIfF32(FlushIfF32(FlushIfF32(a) * FlushIfF32(b)) +
                      FlushIfF32(c));
  });
  for (auto name : {"v_mad_f32", "v_madak_f32", "v_madmk_f32"})
    table.Add(name, mad);
  table.Add("v_mac_f32", Accumulating(mad));
  table.Add("v_fract_f32", Lanewise([](float a) {
              return std::min(a - std::floor(a), 0x1.fffffep-1f);
            }));
  table.Add("v_div_fixup_f64", Lanewise([](double q, double d, double n) {
              return FixUpQuotient(q, d, n);
            }));
  Division<float>::Add(table, "f32");
  Division<double>::Add(table, "f64");
}

}  // namespace tileproof::sim
