// Vector integer arithmetic, bit manipulation and moves.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "runtime/sim/bit_ops.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanewise.h"
#include "runtime/sim/opcodes.h"

namespace tileproof::sim {
namespace {

using U16 = uint16_t;
using I16 = int16_t;
using U32 = uint32_t;
using I32 = int32_t;
using U64 = uint64_t;
using I64 = int64_t;

template <typename T>
I64 Low24(T value) {
  return ExtractBits(value, 0, 24);
}

WithCarry<U32> Carrying(I64 exact) {
  return {static_cast<U32>(exact), !std::in_range<U32>(exact)};
}

template <typename T>
U32 Saturate16(I64 value) {
  return static_cast<U16>(std::clamp<I64>(value, std::numeric_limits<T>::min(),
                                          std::numeric_limits<T>::max()));
}

// One byte of v_perm_b32: a byte of the pair, the sign of a half, 0 or 0xff.
U32 SelectByte(U64 pair, U32 selector) {
  if (selector < 8) return pair >> (8 * selector) & 0xff;
  if (selector < 12) return pair >> (16 * (selector - 8) + 15) & 1 ? 0xff : 0;
  return selector == 12 ? 0 : 0xff;
}

U32 PermuteBytes(U32 high, U32 low, U32 selectors) {
  U32 result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    result |= SelectByte(U64{high} << 32 | low, selectors >> shift & 0xff)
              << shift;
  }
  return result;
}

template <typename T, int kElementBits>
Opcode DotProduct() {
  return Lanewise([](T a, T b, T c) {
    I64 sum = c;
    for (int at = 0; at < 32; at += kElementBits) {
      sum += I64{ExtractBits(a, at, kElementBits)} *
             ExtractBits(b, at, kElementBits);
    }
    return Clampable<T>{sum};
  });
}

// The opcodes that exist for signed and unsigned, 16 and 32 bits.
template <typename T>
void AddArithmetic(OpcodeTable& table, std::string_view type) {
  auto add = [&](std::string_view name, bool has_op_sel, auto function) {
    const Opcode opcode = Lanewise(function);
    table.Add(absl::StrCat("v_", name, "_", type),
              has_op_sel && sizeof(T) == 2 ? IntoHalf(opcode) : opcode);
  };
  add("add", std::is_signed_v<T>,
      [](T a, T b) { return Clampable<T>{I64{a} + b}; });
  add("sub", std::is_signed_v<T>,
      [](T a, T b) { return Clampable<T>{I64{a} - b}; });
  if constexpr (std::is_unsigned_v<T>) {
    add("subrev", false, [](T a, T b) { return Clampable<T>{I64{b} - a}; });
  }
  add("min", false, [](T a, T b) { return std::min(a, b); });
  add("max", false, [](T a, T b) { return std::max(a, b); });
  add("min3", true, [](T a, T b, T c) { return std::min(std::min(a, b), c); });
  add("max3", true, [](T a, T b, T c) { return std::max(std::max(a, b), c); });
  add("med3", true, [](T a, T b, T c) {
    return std::clamp<T>(c, std::min(a, b), std::max(a, b));
  });
}

// The multiplications that exist for signed and unsigned. `sign` is "i" or "u".
template <typename T, typename Short, typename Long>
void AddProducts(OpcodeTable& table, std::string_view sign) {
  auto name = [&](std::string_view stem, int result_bits, int source_bits) {
    return absl::StrCat("v_", stem, "_", sign, result_bits, "_", sign,
                        source_bits);
  };
  table.Add(absl::StrCat("v_mul_hi_", sign, 32),
            Lanewise([](T a, T b) { return MultiplyHigh(a, b); }));
  table.Add(name("mul", 32, 24), Lanewise([](T a, T b) {
              return Clampable<T>{Low24(a) * Low24(b)};
            }));
  table.Add(name("mul_hi", 32, 24),
            Lanewise([](T a, T b) -> T { return Low24(a) * Low24(b) >> 32; }));
  table.Add(name("mad", 32, 24), Lanewise([](T a, T b, T c) {
              return Clampable<T>{Low24(a) * Low24(b) + c};
            }));
  table.Add(name("mad", 32, 16), Lanewise([](Short a, Short b, T c) {
              return Clampable<T>{I64{a} * b + c};
            }));
  table.Add(name("mad", 64, 32), Lanewise([](T a, T b, Long c) {
              const __int128 exact = __int128{a} * b + c;
              return WithCarry<Long>{static_cast<Long>(exact),
                                     (exact >> 64 & 1) != 0};
            }));
  const Opcode mad16 = Lanewise([](Short a, Short b, Short c) {
    return Clampable<Short>{I64{a} * b + c};
  });
  table.Add(absl::StrCat("v_mad_", sign, 16), IntoHalf(mad16));
  table.Add(absl::StrCat("v_mad_legacy_", sign, 16), mad16);
  table.Add(name("dot2", 32, 16), DotProduct<T, 16>());
  table.Add(name("dot4", 32, 8), DotProduct<T, 8>());
  table.Add(name("cvt_pk", 16, 32), Lanewise([](T a, T b) {
              return Saturate16<Short>(a) | Saturate16<Short>(b) << 16;
            }));
}

template <typename T>
void AddShifts(OpcodeTable& table) {
  using Signed = std::make_signed_t<T>;
  using Count = std::conditional_t<sizeof(T) == 2, U16, U32>;
  auto add = [&](std::string_view stem, auto function) {
    table.Add(absl::StrCat(stem, kBitsIn<T>), Lanewise(function));
  };
  add("v_lshlrev_b", [](Count n, T a) { return ShiftLeft(a, n); });
  add("v_lshrrev_b", [](Count n, T a) { return ShiftRight(a, n); });
  add("v_ashrrev_i", [](Count n, Signed a) { return ShiftRight(a, n); });
}

void AddSums(OpcodeTable& table) {
  auto add = [&](std::string_view name, auto function) {
    table.Add(name, Lanewise(function));
  };
  add("v_add_co_u32", [](U32 a, U32 b) { return Carrying(I64{a} + b); });
  add("v_sub_co_u32", [](U32 a, U32 b) { return Carrying(I64{a} - b); });
  add("v_subrev_co_u32", [](U32 a, U32 b) { return Carrying(I64{b} - a); });
  add("v_addc_co_u32",
      [](U32 a, U32 b, bool c) { return Carrying(I64{a} + b + c); });
  add("v_subb_co_u32",
      [](U32 a, U32 b, bool c) { return Carrying(I64{a} - b - c); });
  add("v_subbrev_co_u32",
      [](U32 a, U32 b, bool c) { return Carrying(I64{b} - a - c); });
  add("v_add3_u32", [](U32 a, U32 b, U32 c) { return a + b + c; });
  add("v_xad_u32", [](U32 a, U32 b, U32 c) { return (a ^ b) + c; });
  add("v_sad_u32",
      [](U32 a, U32 b, U32 c) { return std::max(a, b) - std::min(a, b) + c; });
  add("v_add_lshl_u32",
      [](U32 a, U32 b, U32 n) { return ShiftLeft(a + b, n); });
  add("v_lshl_add_u32",
      [](U32 a, U32 n, U32 c) { return ShiftLeft(a, n) + c; });
  add("v_lshl_add_u64", [](U64 a, U32 n, U64 c) { return (a << (n & 7)) + c; });
}

void AddBitOps(OpcodeTable& table) {
  auto add = [&](std::string_view name, auto function) {
    table.Add(name, Lanewise(function));
  };
  add("v_not_b32", [](U32 a) { return ~a; });
  add("v_and_b32", [](U32 a, U32 b) { return a & b; });
  add("v_or_b32", [](U32 a, U32 b) { return a | b; });
  add("v_xor_b32", [](U32 a, U32 b) { return a ^ b; });
  add("v_xnor_b32", [](U32 a, U32 b) { return ~(a ^ b); });
  add("v_or3_b32", [](U32 a, U32 b, U32 c) { return a | b | c; });
  add("v_and_or_b32", [](U32 a, U32 b, U32 c) { return (a & b) | c; });
  add("v_lshl_or_b32", [](U32 a, U32 n, U32 c) { return ShiftLeft(a, n) | c; });
  add("v_bfe_u32",
      [](U32 a, U32 at, U32 n) { return ExtractBits(a, at, n % 32); });
  add("v_bfe_i32",
      [](I32 a, U32 at, U32 n) { return ExtractBits(a, at, n % 32); });
  add("v_bfi_b32",
      [](U32 mask, U32 a, U32 b) { return (mask & a) | (~mask & b); });
  add("v_bfm_b32",
      [](U32 width, U32 offset) { return BitMask<U32>(width, offset); });
  add("v_bfrev_b32", [](U32 a) { return __builtin_bitreverse32(a); });
  add("v_bcnt_u32_b32", [](U32 a, U32 b) { return std::popcount(a) + b; });
  add("v_ffbl_b32", [](U32 a) { return FindLowestOne(a); });
  add("v_ffbh_u32", [](U32 a) { return FindHighestBit(a); });
  add("v_ffbh_i32", [](I32 a) { return FindHighestBit(a); });
  add("v_alignbit_b32",
      [](U32 a, U32 b, U32 n) -> U32 { return (U64{a} << 32 | b) >> n % 32; });
  add("v_alignbyte_b32", [](U32 a, U32 b, U32 n) -> U32 {
    return (U64{a} << 32 | b) >> n % 4 * 8;
  });
  add("v_perm_b32", [](U32 a, U32 b, U32 selectors) {
    return PermuteBytes(a, b, selectors);
  });
}

}  // namespace

void AddIntegerOps(OpcodeTable& table) {
  for (std::string_view name : {"v_mov_b32", "v_accvgpr_read_b32",
                                "v_accvgpr_write_b32", "v_accvgpr_mov_b32"}) {
    table.Add(name, Lanewise([](U32 a) { return a; }));
  }
  table.Add("v_mov_b64", Lanewise([](U64 a) { return a; }));
  table.Add("v_cndmask_b32",
            Lanewise([](U32 a, U32 b, bool second) { return second ? b : a; }));
  table.Add("v_mul_lo_u16",
            Lanewise([](U16 a, U16 b) -> U16 { return U32{a} * b; }));
  table.Add("v_mul_lo_u32", Lanewise([](U32 a, U32 b) { return a * b; }));
  table.Add("v_dot2c_i32_i16", Accumulating(DotProduct<I32, 16>()));
  table.Add("v_dot4c_i32_i8", Accumulating(DotProduct<I32, 8>()));
  AddArithmetic<U16>(table, "u16");
  AddArithmetic<I16>(table, "i16");
  AddArithmetic<U32>(table, "u32");
  AddArithmetic<I32>(table, "i32");
  AddProducts<U32, U16, U64>(table, "u");
  AddProducts<I32, I16, I64>(table, "i");
  AddShifts<U16>(table);
  AddShifts<U32>(table);
  AddShifts<U64>(table);
  AddSums(table);
  AddBitOps(table);
}

}  // namespace tileproof::sim
