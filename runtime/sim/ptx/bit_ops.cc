// Moves, logic, shifts and bit fields.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>

#include "runtime/sim/ptx/decoder.h"

namespace tileproof::sim::ptx {
namespace {

using U64 = uint64_t;

// A vector on either side is packed or unpacked, its first element lowest.
void Move(Decoder& decoder) {
  const Type type = decoder.TakeType();
  auto part = [&](int count) {
    if (count == 1) return type;
    if ((count != 2 && count != 4) || type.bits < 8 * count) {
      decoder.Refuse("its vector does not split its type");
    }
    return Type{Type::kBits, static_cast<uint8_t>(type.bits / count)};
  };
  const int results = decoder.NextCount();
  decoder.AddResult(part(results), results);
  const int sources = decoder.NextCount();
  const int bits = part(sources).bits;
  decoder.AddSource(part(sources), sources);
  if (sources == 4) {
    decoder.Lanewise<4>([=](U64 a, U64 b, U64 c, U64 d) {
      return a | b << bits | c << 2 * bits | d << 3 * bits;
    });
  } else if (sources == 2) {
    decoder.Lanewise<2>([=](U64 a, U64 b) { return a | b << bits; });
  } else {
    decoder.Lanewise<1>([](U64 a) { return a; });
  }
}

template <int kCount, typename Operation>
void Logic(Decoder& decoder) {
  decoder.AddOperands(decoder.TakeType(), kCount);
  decoder.Lanewise<kCount>(Operation());
}

void LookUpLogic(Decoder& decoder) {
  decoder.AddOperands(decoder.TakeType(), 3);
  const U64 table = decoder.TakeInteger();
  decoder.Lanewise<3>([=](U64 a, U64 b, U64 c) {
    U64 result = 0;
    for (int row = 0; row < 8; ++row) {
      if ((table >> row & 1) == 0) continue;
      result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    }
    return result;
  });
}

void Select(Decoder& decoder) {
  decoder.AddOperands(decoder.TakeType(), 2);
  decoder.AddSource(kPredicate);
  decoder.Lanewise<3>([](U64 a, U64 b, U64 p) { return p != 0 ? a : b; });
}

// A count past the width shifts everything out.
U64 ShiftLeft(U64 value, U64 count) { return count < 64 ? value << count : 0; }
U64 ShiftRight(Type type, U64 value, U64 count) {
  const U64 fill = type.is_signed() ? -(value >> 63) : 0;
  return (count < 64 ? (value ^ fill) >> count : 0) ^ fill;
}

template <bool kIsLeft>
void Shift(Decoder& decoder) {
  const Type type = decoder.TakeType();
  decoder.AddOperands(type, 1);
  decoder.AddSource(kB32);
  decoder.Lanewise<2>([=](U64 a, U64 count) {
    return kIsLeft ? ShiftLeft(a, count) : ShiftRight(type, a, count);
  });
}

U64 Limit(bool clamps, U64 count) {
  return clamps ? std::min<U64>(count, 32) : count % 32;
}

void FunnelShift(Decoder& decoder) {
  const bool is_left = decoder.TakeOne({"r", "l"});
  const bool clamps = decoder.TakeOne({"wrap", "clamp"});
  decoder.Require({"b32"});
  decoder.AddOperands(kB32, 3);
  decoder.Lanewise<3>([=](U64 low, U64 high, U64 count) {
    count = Limit(clamps, count);
    return (high << 32 | low) >> (is_left ? 32 - count : count);
  });
}

// The lowest `length` bits, extended as `type` says.
U64 Field(Type type, U64 value, U64 length) {
  if (length == 0) return 0;
  type.bits = std::min<U64>(length, 64);
  return type.Extend(value);
}

void ExtractField(Decoder& decoder) {
  const Type type = decoder.TakeType();
  decoder.AddOperands(type, 1);
  decoder.AddSource(kB32);
  decoder.AddSource(kB32);
  decoder.Lanewise<3>([=](U64 a, U64 start, U64 length) {
    return Field(type, ShiftRight(type, a, start & 0xff), length & 0xff);
  });
}

void InsertField(Decoder& decoder) {
  decoder.AddOperands(decoder.TakeType(), 2);
  decoder.AddSource(kB32);
  decoder.AddSource(kB32);
  decoder.Lanewise<4>([](U64 field, U64 base, U64 start, U64 length) {
    const U64 mask = ShiftLeft(LowBits(length & 0xff), start & 0xff);
    return (base & ~mask) | (ShiftLeft(field, start & 0xff) & mask);
  });
}

void ExtendField(Decoder& decoder) {
  const bool clamps = decoder.TakeOne({"wrap", "clamp"});
  const Type type = decoder.TakeType();
  decoder.AddOperands(type, 1);
  decoder.AddSource(kB32);
  decoder.Lanewise<2>(
      [=](U64 a, U64 length) { return Field(type, a, Limit(clamps, length)); });
}

// Each nibble of the selector picks a byte, or with its top bit the byte's
// sign.
void Permute(Decoder& decoder) {
  decoder.Require({"b32"});
  decoder.AddOperands(kB32, 3);
  decoder.Lanewise<3>([](U64 low, U64 high, U64 selector) {
    U64 result = 0;
    for (int i = 0; i < 4; ++i, selector >>= 4) {
      const U64 byte = (high << 32 | low) >> 8 * (selector & 7) & 0xff;
      result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
  });
}

template <U64 (*kCount)(U64 value, int bits)>
void CountBits(Decoder& decoder) {
  const Type type = decoder.TakeType();
  decoder.AddResult(kB32);
  decoder.AddSource(type);
  decoder.Lanewise<1>([=](U64 a) { return kCount(a, type.bits); });
}

U64 Ones(U64 value, int) { return std::popcount(value); }
U64 LeadingZeros(U64 value, int bits) { return bits - std::bit_width(value); }

void Reverse(Decoder& decoder) {
  const Type type = decoder.TakeType();
  decoder.AddOperands(type, 1);
  decoder.Lanewise<1>(
      [=](U64 a) { return __builtin_bitreverse64(a) >> (64 - type.bits); });
}

}  // namespace

void AddBitRules(Rules& rules) {
  rules["mov"] = Move;
  rules["and"] = Logic<2, std::bit_and<>>;
  rules["or"] = Logic<2, std::bit_or<>>;
  rules["xor"] = Logic<2, std::bit_xor<>>;
  rules["not"] = Logic<1, std::bit_not<>>;
  rules["lop3"] = LookUpLogic;
  rules["selp"] = Select;
  rules["shl"] = Shift<true>;
  rules["shr"] = Shift<false>;
  rules["shf"] = FunnelShift;
  rules["bfe"] = ExtractField;
  rules["bfi"] = InsertField;
  rules["szext"] = ExtendField;
  rules["prmt"] = Permute;
  rules["popc"] = CountBits<Ones>;
  rules["clz"] = CountBits<LeadingZeros>;
  rules["brev"] = Reverse;
}

}  // namespace tileproof::sim::ptx
