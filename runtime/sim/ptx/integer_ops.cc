// Integer arithmetic and comparison. Sources arrive extended to 64 bits, and a
// result's higher bits are dropped.

#include <array>
#include <cstdint>
#include <functional>

#include "runtime/sim/ptx/decoder.h"

namespace tileproof::sim::ptx {
namespace {

using U64 = uint64_t;
using I128 = __int128;

Type TakeInteger(Decoder& decoder, bool may_be_packed = false) {
  const Type type = decoder.TakeType();
  if (type.is_float() || type.bits < 16 || (type.count > 1 && !may_be_packed)) {
    decoder.Refuse("it does not take this type");
  }
  return type;
}

I128 Exact(Type type, U64 value) {
  return type.is_signed() ? I128{static_cast<int64_t>(value)} : I128{value};
}

bool Less(Type type, U64 a, U64 b) {
  const U64 bias = U64{type.is_signed()} << 63;
  return (a ^ bias) < (b ^ bias);
}

// Also for each half of a packed type.
void Binary(Decoder& decoder, Type type, auto function) {
  decoder.AddOperands(type, 2);
  if (type.count == 1) return decoder.Lanewise<2>(function);
  decoder.Lanewise<2>([=](U64 a, U64 b) {
    auto half = [&](int shift) {
      return (function(type.Extend(a >> shift), type.Extend(b >> shift)) &
              0xffff)
             << shift;
    };
    return half(0) | half(16);
  });
}

template <bool kIsMin>
void Extremum(Decoder& decoder) {
  const bool relu = decoder.Take("relu");
  const Type type = TakeInteger(decoder, /*may_be_packed=*/true);
  Binary(decoder, type, [=](U64 a, U64 b) {
    const U64 chosen = Less(type, a, b) == kIsMin ? a : b;
    return relu && Less(type, chosen, 0) ? 0 : chosen;
  });
}

template <bool kAdds>
void Multiply(Decoder& decoder) {
  enum { kLow, kHigh, kWide };
  const int part = decoder.TakeOne({"lo", "hi", "wide"});
  const Type type = TakeInteger(decoder);
  Type result = type;
  if (part == kWide) result.bits *= 2;
  decoder.AddResult(result);
  decoder.AddSource(type);
  decoder.AddSource(type);
  if (kAdds) decoder.AddSource(result);
  constexpr int kCount = kAdds ? 3 : 2;
  if (part != kHigh) {
    return decoder.Lanewise<kCount>(
        [](U64 a, U64 b, auto... c) { return ((a * b) + ... + c); });
  }
  decoder.Lanewise<kCount>([=](U64 a, U64 b, auto... c) {
    const auto product = static_cast<unsigned __int128>(Exact(type, a)) *
                         static_cast<unsigned __int128>(Exact(type, b));
    return (static_cast<U64>(product >> type.bits) + ... + c);
  });
}

// The result of a division by zero is the machine's choice.
template <typename Operation>
void Divide(Decoder& decoder) {
  const Type type = TakeInteger(decoder);
  decoder.AddOperands(type, 2);
  decoder.Lanewise<2>([=](U64 a, U64 b) -> U64 {
    return b == 0 ? ~U64{0} : Operation()(Exact(type, a), Exact(type, b));
  });
}

void SetPredicate(Decoder& decoder) {
  // One bit each for less, equal and greater.
  constexpr std::array<U64, 10> kRelations = {1, 2, 3, 4, 5, 6, 1, 3, 4, 6};
  const U64 relation = kRelations[decoder.TakeOne(
      {"lt", "eq", "le", "gt", "ne", "ge", "lo", "ls", "hi", "hs"})];
  const Type type = TakeInteger(decoder);
  decoder.AddResult(kPredicate);
  decoder.AddSource(type);
  decoder.AddSource(type);
  decoder.Lanewise<2>([=](U64 a, U64 b) -> U64 {
    return (relation & (Less(type, a, b) ? 1 : a == b ? 2 : 4)) != 0;
  });
}

// dp4a multiplies four pairs of bytes, and dp2a two halves by two bytes.
template <int kProducts>
void DotProduct(Decoder& decoder) {
  const int first = kProducts == 4 ? 0 : 2 * decoder.TakeOne({"lo", "hi"});
  const Type of_a = {TakeInteger(decoder).kind, 32 / kProducts};
  const Type of_b = {TakeInteger(decoder).kind, 8};
  decoder.AddOperands(kB32, 3);
  decoder.Lanewise<3>([=](U64 a, U64 b, U64 sum) {
    for (int i = 0; i < kProducts; ++i) {
      sum +=
          of_a.Extend(a >> of_a.bits * i) * of_b.Extend(b >> 8 * (first + i));
    }
    return sum;
  });
}

}  // namespace

void AddIntegerRules(Rules& rules) {
  rules["add"] = [](Decoder& decoder) {
    Binary(decoder, TakeInteger(decoder, /*may_be_packed=*/true), std::plus());
  };
  rules["sub"] = [](Decoder& decoder) {
    decoder.AddOperands(TakeInteger(decoder), 2);
    decoder.Lanewise<2>(std::minus());
  };
  rules["neg"] = [](Decoder& decoder) {
    decoder.AddOperands(TakeInteger(decoder), 1);
    decoder.Lanewise<1>(std::negate());
  };
  rules["abs"] = [](Decoder& decoder) {
    decoder.AddOperands(TakeInteger(decoder), 1);
    decoder.Lanewise<1>([](U64 a) { return a >> 63 ? -a : a; });
  };
  rules["min"] = Extremum<true>;
  rules["max"] = Extremum<false>;
  rules["mul"] = Multiply<false>;
  rules["mad"] = Multiply<true>;
  rules["div"] = Divide<std::divides<>>;
  rules["rem"] = Divide<std::modulus<>>;
  rules["setp"] = SetPredicate;
  rules["dp4a"] = DotProduct<4>;
  rules["dp2a"] = DotProduct<2>;
}

}  // namespace tileproof::sim::ptx
