// What the lanes of a warp do together: branches, barriers, shuffles and matrix
// products.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>

#include "runtime/sim/ptx/decoder.h"
#include "runtime/sim/ptx/warp.h"

namespace tileproof::sim::ptx {
namespace {

using Flow = Instruction::Flow;
using Team = Instruction::Team;

void Branch(Decoder& decoder) {
  decoder.Take("uni");
  decoder.instruction().flow = Flow::kBranch;
  decoder.instruction().target = decoder.TakeLabel();
  decoder.instruction().counted_as = &Counts::control;
}

void Exit(Decoder& decoder) {
  decoder.Take("uni");
  decoder.instruction().flow = Flow::kExit;
  decoder.instruction().counted_as = &Counts::control;
}

void Trap(Decoder& decoder) {
  decoder.instruction().act = [](const Instruction&, Warp&, LaneMask lanes) {
    return std::optional(
        Fault{Check::kTrap, "the kernel stopped itself", *LanesOf(lanes)});
  };
}

void WarpBarrier(Decoder& decoder) {
  if (static_cast<uint32_t>(decoder.TakeInteger()) != kWholeWarp) {
    decoder.Refuse("only barriers of a whole warp are modelled");
  }
  decoder.instruction().act = [](const Instruction&, Warp& warp, LaneMask) {
    return warp.shared.PassWarpBarrier(warp.index);
  };
}

void Barrier(Decoder& decoder) {
  decoder.Require({"sync"});
  decoder.instruction().team = Team::kWarp;
  decoder.instruction().counted_as = &Counts::barriers;
  if (decoder.Take("warp")) return WarpBarrier(decoder);
  decoder.Take("cta");
  decoder.Take("aligned");
  // All warps must be at one instruction, so the barrier's number is no matter.
  decoder.TakeInteger();
  decoder.instruction().flow = Flow::kBarrier;
}

enum ShuffleMode { kUp, kDown, kButterfly, kIndex };

// `limits` has the highest lane in bits 0 to 4, and the mask of a segment in
// bits 8 to 12.
std::optional<int> SourceLane(int mode, int lane, uint32_t by,
                              uint32_t limits) {
  const int distance = by % kWarpSize;
  const int segment = (limits >> 8) % kWarpSize;
  const int first = lane & segment;
  const int limit = first | (limits % kWarpSize & ~segment);
  const int source = mode == kUp          ? lane - distance
                     : mode == kDown      ? lane + distance
                     : mode == kButterfly ? lane ^ distance
                                          : first | (distance & ~segment);
  if (mode == kUp ? source >= limit : source <= limit) return source;
  return std::nullopt;
}

void Shuffle(Decoder& decoder) {
  decoder.Require({"sync", "b32"});
  const int mode = decoder.TakeOne({"up", "down", "bfly", "idx"});
  decoder.AddResultAndPredicate(kB32);
  for (int i = 0; i < 4; ++i) decoder.AddSource(kB32);
  decoder.instruction().team = Team::kMembers;
  decoder.instruction().counted_as = &Counts::lds_permutes;
  decoder.instruction().compute = [mode](const Instruction& instruction,
                                         Slot* file, LaneMask lanes) {
    const Slot& data = file[instruction.sources[0].slot];
    const Slot& by = file[instruction.sources[1].slot];
    const Slot& limits = file[instruction.sources[2].slot];
    Slot results[2];
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const auto source = SourceLane(mode, lane, by[lane], limits[lane]);
      const int from = source.value_or(lane);
      results[0][lane] = HasLane(lanes, from) ? data[from] : kJunk;
      results[1][lane] = source.has_value();
    }
    for (size_t i = 0; i < instruction.results.size(); ++i) {
      Write(file[instruction.results[i].slot], results[i], lanes);
    }
  };
}

struct Bfloat {
  explicit operator float() const {
    return std::bit_cast<float>(uint32_t{bits} << 16);
  }

  uint16_t bits;
};

// The products alone never overflow, so a wrapped sum still tells the true one.
void Saturate(Slot& sums, const Slot& addends) {
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const int64_t products = static_cast<int32_t>(sums[lane] - addends[lane]);
    sums[lane] = std::clamp<int64_t>(
        static_cast<int32_t>(addends[lane]) + products, INT32_MIN, INT32_MAX);
  }
}

// D = A * B + C, where A is 16 by k and B is k by 8. From the PTX ISA's "Matrix
// Fragments for mma": lane 4g + t holds, in each register, a run of elements
// along k, the t-th of four. The registers of A are rows g and g + 8 of the
// first four runs, and then of the next four; those of B are column g. Of C and
// D it holds columns 2t and 2t + 1 of row g, and then of row g + 8.
template <typename Factor, typename Sum, int kSteps>
void MultiplyMatrices(const Instruction& instruction, Slot* file,
                      bool saturates) {
  constexpr int kStep = 16 / sizeof(Factor);  // The k that a register spans.
  const Register* of_a = instruction.sources.data();
  const Register* of_b = of_a + 2 * kSteps;
  const Register* of_c = of_b + kSteps;
  auto widen = [&](Register source, Sum(&to)[8][kStep]) {
    Factor factors[8][kStep];
    std::memcpy(factors, &file[source.slot], sizeof factors);
    for (int g = 0; g < 8; ++g) {
      for (int k = 0; k < kStep; ++k) {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): an s8 keeps its sign.
        to[g][k] = static_cast<Sum>(factors[g][k]);
      }
    }
  };
  using Row = Sum __attribute__((vector_size(8 * sizeof(Sum))));
  Row sums[16];
  for (int row = 0; row < 16; ++row) {
    for (int n = 0; n < 8; ++n) {
      sums[row][n] = std::bit_cast<Sum>(
          file[of_c[row / 8 * 2 + n % 2].slot][row % 8 * 4 + n / 2]);
    }
  }
  for (int step = 0; step < kSteps; ++step) {
    Sum a[2][8][kStep];
    Sum b[8][kStep];
    widen(of_a[2 * step], a[0]);
    widen(of_a[2 * step + 1], a[1]);
    widen(of_b[step], b);
    for (int k = 0; k < kStep; ++k) {
      Row row_of_b;
      for (int n = 0; n < 8; ++n) row_of_b[n] = b[n][k];
      for (int row = 0; row < 16; ++row) {
        sums[row] += a[row / 8][row % 8][k] * row_of_b;
      }
    }
  }
  for (int i = 0; i < 4; ++i) {
    Slot result;
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const Sum sum = sums[i / 2 * 8 + lane / 4][lane % 4 * 2 + i % 2];
      result[lane] = std::bit_cast<uint32_t>(sum);
    }
    if (saturates) Saturate(result, file[of_c[i].slot]);
    file[instruction.results[i].slot] = result;
  }
}

template <typename Factor, typename Sum>
void AddMatrixOperands(Decoder& decoder, int k) {
  const int steps = k * sizeof(Factor) / 16;
  if (steps != 1 && steps != 2) decoder.Refuse("no such shape has these types");
  decoder.AddResult(kB32, 4);
  decoder.AddSource(kB32, 2 * steps);
  decoder.AddSource(kB32, steps);
  const bool of_floats = std::is_floating_point_v<Sum>;
  decoder.AddSource(of_floats ? kF32 : kB32, 4);
  const bool saturates = !of_floats && decoder.Take("satfinite");
  const auto multiply = steps == 1 ? MultiplyMatrices<Factor, Sum, 1>
                                   : MultiplyMatrices<Factor, Sum, 2>;
  decoder.instruction().compute = [=](const Instruction& instruction,
                                      Slot* file, LaneMask) {
    multiply(instruction, file, saturates);
  };
}

void MatrixProduct(Decoder& decoder) {
  decoder.Require({"sync", "aligned", "row", "col"});
  const int k = 8 << decoder.TakeOne({"m16n8k8", "m16n8k16", "m16n8k32"});
  decoder.instruction().team = Team::kWarp;
  decoder.instruction().counted_as = &Counts::mfma;
  if (decoder.Take("s32")) {
    decoder.Require({"s32"});
    // Unsigned sums wrap as the signed ones do.
    if (decoder.Take("u8")) {
      decoder.Require({"u8"});
      return AddMatrixOperands<uint8_t, uint32_t>(decoder, k);
    }
    decoder.Require({"s8", "s8"});
    return AddMatrixOperands<int8_t, uint32_t>(decoder, k);
  }
  decoder.Require({"f32", "f32"});
  if (decoder.Take("bf16")) {
    decoder.Require({"bf16"});
    return AddMatrixOperands<Bfloat, float>(decoder, k);
  }
  decoder.Require({"f16", "f16"});
  AddMatrixOperands<_Float16, float>(decoder, k);
}

}  // namespace

void AddWarpRules(Rules& rules) {
  rules["bra"] = Branch;
  rules["ret"] = Exit;
  rules["exit"] = Exit;
  rules["trap"] = Trap;
  rules["bar"] = Barrier;
  rules["barrier"] = Barrier;
  rules["shfl"] = Shuffle;
  rules["mma"] = MatrixProduct;
}

}  // namespace tileproof::sim::ptx
