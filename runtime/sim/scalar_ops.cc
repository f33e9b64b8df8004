// The scalar unit: arithmetic and control flow.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "runtime/sim/bit_ops.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/opcodes.h"
#include "runtime/sim/scoreboard.h"
#include "runtime/sim/wave.h"

namespace tileproof::sim {
namespace {

using U32 = uint32_t;
using I32 = int32_t;
using U64 = uint64_t;

template <typename Function, typename R, typename... Args>
void RunScalar(Wave& wave, const Instruction& instruction) {
  auto call = [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return Function{}(
        wave, static_cast<Args>(wave.Uniform(instruction.sources[kIndex]))...);
  };
  if constexpr (std::is_void_v<R>) {
    call(std::index_sequence_for<Args...>{});
  } else if constexpr (sizeof(R) == 8) {
    wave.set_scalar_pair(instruction.result.first,
                         call(std::index_sequence_for<Args...>{}));
  } else {
    wave.scalar(instruction.result.first) =
        call(std::index_sequence_for<Args...>{});
  }
}

template <typename Function, typename R, typename... Args>
Opcode Describe(R (Function::*)(Wave&, Args...) const) {
  Opcode opcode{.run = RunScalar<Function, R, Args...>,
                .counted_as = &Counts::scalar_alu,
                .sources = {TypeOf<Args>()...}};
  if constexpr (!std::is_void_v<R>) opcode.result = TypeOf<R>();
  return opcode;
}

// Builds an opcode from a lambda that takes the wave, then the sources.
template <typename Function>
Opcode Scalar(Function) {
  return Describe(&Function::operator());
}

template <typename T>
T FlagNonZero(Wave& wave, T value) {
  wave.scc = value != 0;
  return value;
}

// SCC says whether `exact` fits T: the carry, borrow or signed overflow.
template <typename T>
T FlagOverflow(Wave& wave, int64_t exact) {
  wave.scc = !std::in_range<T>(exact);
  return static_cast<T>(exact);
}

template <typename T>
T FlagChoice(Wave& wave, bool first, T a, T b) {
  wave.scc = first;
  return first ? a : b;
}

template <typename T>
void AddArithmetic(OpcodeTable& table, std::string_view type) {
  auto add = [&](std::string_view name, auto function) {
    table.Add(absl::StrCat("s_", name, "_", type), Scalar(function));
  };
  add("add",
      [](Wave& w, T a, T b) { return FlagOverflow<T>(w, int64_t{a} + b); });
  add("sub",
      [](Wave& w, T a, T b) { return FlagOverflow<T>(w, int64_t{a} - b); });
  add("min", [](Wave& w, T a, T b) { return FlagChoice(w, a < b, a, b); });
  add("max", [](Wave& w, T a, T b) { return FlagChoice(w, a > b, a, b); });
  add("mul_hi", [](Wave&, T a, T b) { return MultiplyHigh(a, b); });
}

template <int kShift>
void AddShiftedSum(OpcodeTable& table) {
  table.Add(absl::StrCat("s_lshl", kShift, "_add_u32"),
            Scalar([](Wave& w, U32 a, U32 b) {
              return FlagOverflow<U32>(w, (int64_t{a} << kShift) + b);
            }));
}

void Add32BitOnly(OpcodeTable& table) {
  auto add = [&](std::string_view name, auto function) {
    table.Add(name, Scalar(function));
  };
  add("s_addc_u32", [](Wave& w, U32 a, U32 b) {
    return FlagOverflow<U32>(w, int64_t{a} + b + w.scc);
  });
  add("s_subb_u32", [](Wave& w, U32 a, U32 b) {
    return FlagOverflow<U32>(w, int64_t{a} - b - w.scc);
  });
  add("s_mul_i32", [](Wave&, U32 a, U32 b) { return a * b; });
  add("s_abs_i32",
      [](Wave& w, U32 a) { return FlagNonZero(w, a >> 31 ? -a : a); });
  add("s_absdiff_i32", [](Wave& w, U32 a, U32 b) {
    return FlagNonZero(w, (a - b) >> 31 ? b - a : a - b);
  });
  add("s_sext_i32_i8", [](Wave&, I32 a) { return ExtractBits(a, 0, 8); });
  add("s_sext_i32_i16", [](Wave&, I32 a) { return ExtractBits(a, 0, 16); });
  add("s_flbit_i32", [](Wave&, I32 a) { return FindHighestBit(a); });
  add("s_flbit_i32_i64", [](Wave&, int64_t a) { return FindHighestBit(a); });
  add("s_pack_ll_b32_b16",
      [](Wave&, U32 a, U32 b) { return (a & 0xffff) | b << 16; });
  add("s_pack_lh_b32_b16",
      [](Wave&, U32 a, U32 b) { return (a & 0xffff) | (b & 0xffff0000); });
  add("s_pack_hl_b32_b16",
      [](Wave&, U32 a, U32 b) { return a >> 16 | b << 16; });
  add("s_pack_hh_b32_b16",
      [](Wave&, U32 a, U32 b) { return a >> 16 | (b & 0xffff0000); });
  add("s_movk_i32", [](Wave&, int16_t k) { return I32{k}; });
  table.Add("s_cmovk_i32", Accumulating(Scalar([](Wave& w, int16_t k, I32 d) {
              return w.scc ? k : d;
            })));
  table.Add("s_addk_i32", Accumulating(Scalar([](Wave& w, int16_t k, I32 d) {
              return FlagOverflow<I32>(w, int64_t{d} + k);
            })));
  table.Add(
      "s_mulk_i32",
      Accumulating(Scalar([](Wave&, int16_t k, U32 d) { return d * k; })));
  AddShiftedSum<1>(table);
  AddShiftedSum<2>(table);
  AddShiftedSum<3>(table);
  AddShiftedSum<4>(table);
}

template <typename Function>
void AddLogic(OpcodeTable& table, std::string_view name, Function) {
  table.Add(absl::StrCat("s_", name, "_b32"), Scalar([](Wave& w, U32 a, U32 b) {
              return FlagNonZero<U32>(w, Function{}(a, b));
            }));
  table.Add(absl::StrCat("s_", name, "_b64"), Scalar([](Wave& w, U64 a, U64 b) {
              return FlagNonZero(w, Function{}(a, b));
            }));
  table.Add(absl::StrCat("s_", name, "_saveexec_b64"),
            Scalar([](Wave& w, U64 a) {
              const U64 saved = w.exec();
              w.set_scalar_pair(kExec, FlagNonZero(w, Function{}(a, saved)));
              return saved;
            }));
  table.Add(absl::StrCat("s_", name, "_saveexec_b32"),
            Scalar([](Wave& w, U32 a) {
              const U32 saved = w.exec();
              w.set_mask(kExec, FlagNonZero<U32>(w, Function{}(a, saved)));
              return saved;
            }));
}

template <typename T>
void AddBitOps(OpcodeTable& table) {
  using Signed = std::make_signed_t<T>;
  auto name = [](std::string_view stem) {
    return absl::StrCat("s_", stem, kBitsIn<T>);
  };
  auto add = [&](std::string_view stem, auto function) {
    table.Add(name(stem), Scalar(function));
  };
  auto update = [&](std::string_view stem, auto function) {
    table.Add(name(stem), Accumulating(Scalar(function)));
  };
  add("mov_b", [](Wave&, T a) { return a; });
  add("cselect_b", [](Wave& w, T a, T b) { return w.scc ? a : b; });
  add("not_b", [](Wave& w, T a) { return FlagNonZero(w, ~a); });
  add("lshl_b",
      [](Wave& w, T a, U32 n) { return FlagNonZero(w, ShiftLeft(a, n)); });
  add("lshr_b",
      [](Wave& w, T a, U32 n) { return FlagNonZero(w, ShiftRight(a, n)); });
  add("ashr_i", [](Wave& w, Signed a, U32 n) {
    return FlagNonZero(w, ShiftRight(a, n));
  });
  add("bfm_b",
      [](Wave&, U32 width, U32 offset) { return BitMask<T>(width, offset); });
  add("bfe_u", [](Wave& w, T a, U32 f) {
    return FlagNonZero(w, ExtractBits(a, f, f >> 16 & 127));
  });
  add("bfe_i", [](Wave& w, Signed a, U32 f) {
    return FlagNonZero(w, ExtractBits(a, f, f >> 16 & 127));
  });
  add("brev_b", [](Wave&, T a) -> T {
    return __builtin_bitreverse64(a) >> (64 - kBitsIn<T>);
  });
  add("bcnt0_i32_b",
      [](Wave& w, T a) { return FlagNonZero(w, std::popcount(~a)); });
  add("bcnt1_i32_b",
      [](Wave& w, T a) { return FlagNonZero(w, std::popcount(a)); });
  add("ff0_i32_b", [](Wave&, T a) { return FindLowestOne(~a); });
  add("ff1_i32_b", [](Wave&, T a) { return FindLowestOne(a); });
  add("flbit_i32_b", [](Wave&, T a) { return FindHighestBit(a); });
  add("bitcmp0_b",
      [](Wave& w, T a, U32 n) { w.scc = (ShiftRight(a, n) & 1) == 0; });
  add("bitcmp1_b",
      [](Wave& w, T a, U32 n) { w.scc = (ShiftRight(a, n) & 1) == 1; });
  update("cmov_b", [](Wave& w, T a, T d) { return w.scc ? a : d; });
  update("bitset0_b",
         [](Wave&, U32 n, T d) { return d & ~ShiftLeft<T>(1, n); });
  update("bitset1_b", [](Wave&, U32 n, T d) { return d | ShiftLeft<T>(1, n); });
}

template <typename Relation, typename A, typename B = A>
Opcode Compare() {
  return Scalar([](Wave& w, A a, B b) { w.scc = Relation{}(a, A{b}); });
}

template <typename Relation>
void AddCompares(OpcodeTable& table, std::string_view name) {
  table.Add(absl::StrCat("s_cmp_", name, "_i32"), Compare<Relation, I32>());
  table.Add(absl::StrCat("s_cmp_", name, "_u32"), Compare<Relation, U32>());
  table.Add(absl::StrCat("s_cmpk_", name, "_i32"),
            Compare<Relation, I32, int16_t>());
  table.Add(absl::StrCat("s_cmpk_", name, "_u32"),
            Compare<Relation, U32, uint16_t>());
}

void BranchIf(Wave& wave, bool taken, int16_t words) {
  if (taken) wave.pc += 4 * int64_t{words};
}

void RunWait(Wave& wave, const Instruction& instruction) {
  wave.scoreboard.Wait(instruction);
  wave.lds.Complete({wave.index, wave.scoreboard.completed(Queue::kLds)});
}

void AddControl(OpcodeTable& table) {
  auto add = [&](std::string_view name, Opcode opcode) {
    opcode.counted_as = &Counts::control;
    table.Add(name, opcode);
  };
  add("s_branch", Scalar([](Wave& w, int16_t k) { BranchIf(w, true, k); }));
  add("s_cbranch_scc0",
      Scalar([](Wave& w, int16_t k) { BranchIf(w, !w.scc, k); }));
  add("s_cbranch_scc1",
      Scalar([](Wave& w, int16_t k) { BranchIf(w, w.scc, k); }));
  add("s_cbranch_execz",
      Scalar([](Wave& w, int16_t k) { BranchIf(w, w.exec() == 0, k); }));
  add("s_cbranch_execnz",
      Scalar([](Wave& w, int16_t k) { BranchIf(w, w.exec() != 0, k); }));
  add("s_cbranch_vccz", ReadingVcc(Scalar([](Wave& w, int16_t k, U64 vcc) {
        BranchIf(w, vcc == 0, k);
      })));
  add("s_cbranch_vccnz", ReadingVcc(Scalar([](Wave& w, int16_t k, U64 vcc) {
        BranchIf(w, vcc != 0, k);
      })));
  add("s_getpc_b64", Scalar([](Wave& w) { return w.pc; }));
  add("s_setpc_b64", Scalar([](Wave& w, U64 target) { w.pc = target; }));
  add("s_endpgm", Scalar([](Wave& w) { w.state = Wave::State::kEnded; }));
  // Hints on timing, which is not modelled.
  for (std::string_view name : {"s_nop", "s_setprio", "s_sleep"}) {
    add(name, Scalar([](Wave&) {}));
  }
  table.Add("s_waitcnt", {.run = RunWait, .counted_as = &Counts::waits});
  table.Add("s_barrier", {.run =
                              [](Wave& w, const Instruction&) {
                                w.state = Wave::State::kAtBarrier;
                              },
                          .counted_as = &Counts::barriers});
}

}  // namespace

void AddScalarOps(OpcodeTable& table) {
  AddArithmetic<U32>(table, "u32");
  AddArithmetic<I32>(table, "i32");
  Add32BitOnly(table);
  AddBitOps<U32>(table);
  AddBitOps<U64>(table);
  AddLogic(table, "and", [](U64 a, U64 b) { return a & b; });
  AddLogic(table, "or", [](U64 a, U64 b) { return a | b; });
  AddLogic(table, "xor", [](U64 a, U64 b) { return a ^ b; });
  AddLogic(table, "andn2", [](U64 a, U64 b) { return a & ~b; });
  AddLogic(table, "orn2", [](U64 a, U64 b) { return a | ~b; });
  AddLogic(table, "nand", [](U64 a, U64 b) { return ~(a & b); });
  AddLogic(table, "nor", [](U64 a, U64 b) { return ~(a | b); });
  AddLogic(table, "xnor", [](U64 a, U64 b) { return ~(a ^ b); });
  AddCompares<std::equal_to<>>(table, "eq");
  AddCompares<std::not_equal_to<>>(table, "lg");
  AddCompares<std::less<>>(table, "lt");
  AddCompares<std::less_equal<>>(table, "le");
  AddCompares<std::greater<>>(table, "gt");
  AddCompares<std::greater_equal<>>(table, "ge");
  table.Add("s_cmp_eq_u64", Compare<std::equal_to<>, U64>());
  table.Add("s_cmp_lg_u64", Compare<std::not_equal_to<>, U64>());
  AddControl(table);
}

}  // namespace tileproof::sim
