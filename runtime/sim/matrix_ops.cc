// The matrix instructions: D = A x B + C on square N x N results.
//
// In an MFMA the wave is 64 / N groups of N lanes. Lane n of a group holds part
// of row n of A and of column n of B, C and D. The groups take consecutive runs
// of k, packed from the low bits of the first register on. They take the rows
// of C and D in turns of four, a row to a register.
//
// In a WMMA the wave is two groups of 16 lanes. Lane n of either holds all of
// row n of A and of column n of B. The groups take the rows of C and D in
// turns, a row to a register.
//
// The products are added to C in the order of k, rounding each time.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>

#include "runtime/sim/counts.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/opcodes.h"
#include "runtime/sim/wave.h"

namespace tileproof::sim {
namespace {

// The element formats. Widen takes the element in the low bits of a word.
struct F32 {
  static constexpr int kBits = 32;
  static float Widen(uint32_t word) { return std::bit_cast<float>(word); }
};
struct F16 {
  static constexpr int kBits = 16;
  static float Widen(uint32_t word) {
    return std::bit_cast<Half, uint16_t>(word);
  }
};
struct Bf16 {
  static constexpr int kBits = 16;
  static float Widen(uint32_t word) { return std::bit_cast<float>(word << 16); }
};
struct I8 {
  static constexpr int kBits = 8;
  static uint32_t Widen(uint32_t word) {
    return static_cast<int32_t>(word << 24) >> 24;
  }
};

// The 16-bit instructions of gfx90a take denormals for zero, and make none.
template <typename Format, uint32_t kExponent>
struct Flushing {
  static constexpr int kBits = Format::kBits;
  static constexpr bool kFlushes = true;
  static float Widen(uint32_t word) {
    return Format::Widen(word & kExponent ? word : word & 0x8000);
  }
};
using FlushedF16 = Flushing<F16, 0x7c00>;
using FlushedBf16 = Flushing<Bf16, 0x7f80>;

float MultiplyAdd(float a, float b, float c) { return std::fma(a, b, c); }
uint32_t MultiplyAdd(uint32_t a, uint32_t b, uint32_t c) { return a * b + c; }

template <typename Format, int kN, int kK>
class Mfma {
 public:
  static void Run(Wave& wave, const Instruction& instruction) {
    const Factor a = ReadFactor(wave, instruction.sources[0]);
    const Factor b = ReadFactor(wave, instruction.sources[1]);
    std::array<Row, kN> sums = ReadAddend(wave, instruction.sources[2]);
    for (int i = 0; i < kN; ++i) {
      Row row = sums[i];
      for (int k = 0; k < kK; ++k) {
        for (int j = 0; j < kN; ++j)
          row[j] = MultiplyAdd(a[k][i], b[k][j], row[j]);
      }
      if constexpr (requires { Format::kFlushes; }) {
        for (float& sum : row) sum *= std::fpclassify(sum) != FP_SUBNORMAL;
      }
      sums[i] = row;
    }
    // EXEC has no effect on matrix instructions.
    for (int i = 0; i < kN; ++i)
      std::memcpy(RowOf(wave, instruction.result, i), &sums[i], sizeof(Row));
  }

 private:
  static constexpr int kGroups = kLanes / kN;
  static constexpr int kPerLane = kK / kGroups;

  using Sum = decltype(Format::Widen(0));
  using Row = std::array<Sum, kN>;
  using Factor = std::array<Row, kK>;  // B, or A transposed.

  static Factor ReadFactor(Wave& wave, const Operand& operand) {
    Factor factor;
    for (int k = 0; k < kK; ++k) {
      const int bit = k % kPerLane * Format::kBits;
      const uint32_t* group =
          &wave.vector(operand.first + bit / 32)[k / kPerLane * kN];
      for (int n = 0; n < kN; ++n)
        factor[k][n] = Format::Widen(group[n] >> bit % 32);
    }
    return factor;
  }

  static uint32_t* RowOf(Wave& wave, const Operand& operand, int row) {
    const int turn = row / 4;
    return &wave.vector(operand.first + turn / kGroups * 4 +
                        row % 4)[turn % kGroups * kN];
  }

  static std::array<Row, kN> ReadAddend(Wave& wave, const Operand& operand) {
    std::array<Row, kN> rows;
    for (int i = 0; i < kN; ++i) {
      if (operand.kind == Operand::Kind::kVector) {
        std::memcpy(&rows[i], RowOf(wave, operand, i), sizeof(Row));
      } else {
        rows[i].fill(std::bit_cast<Sum, uint32_t>(operand.constant));
      }
    }
    return rows;
  }
};

template <typename Format>
class Wmma {
 public:
  static void Run(Wave& wave, const Instruction& instruction) {
    const Operand& lhs = instruction.sources[0];
    const Operand& rhs = instruction.sources[1];
    const Operand& addend = instruction.sources[2];
    if (wave.StopOn(CheckRepeats(wave, lhs)) ||
        wave.StopOn(CheckRepeats(wave, rhs))) {
      return;
    }
    const Factor a = ReadFactor(wave, lhs);
    const Factor b = ReadFactor(wave, rhs);
    std::array<Row, kN> sums;
    for (int i = 0; i < kN; ++i) {
      Row row;
      row.fill(std::bit_cast<Sum, uint32_t>(addend.constant));
      if (addend.kind == Operand::Kind::kVector)
        std::memcpy(&row, RowOf(wave, addend, i), sizeof row);
      for (int k = 0; k < kN; ++k) {
        for (int j = 0; j < kN; ++j)
          row[j] = MultiplyAdd(a[k][i], b[k][j], row[j]);
      }
      sums[i] = row;
    }
    for (int i = 0; i < kN; ++i)
      std::memcpy(RowOf(wave, instruction.result, i), &sums[i], sizeof(Row));
  }

 private:
  static constexpr int kN = 16;
  using Sum = decltype(Format::Widen(0));
  using Row = std::array<Sum, kN>;
  using Factor = std::array<Row, kN>;  // B, or A transposed.

  static std::optional<Fault> CheckRepeats(Wave& wave, const Operand& operand) {
    for (int i = 0; i < operand.count; ++i) {
      const uint32_t* lanes = wave.vector(operand.first + i).data();
      if (!std::equal(lanes, lanes + kN, lanes + kN)) {
        return Fault{Check::kUnsupported,
                     "lanes 16 to 31 of a factor differ from lanes 0 to 15"};
      }
    }
    return std::nullopt;
  }

  static Factor ReadFactor(Wave& wave, const Operand& operand) {
    Factor factor;
    for (int k = 0; k < kN; ++k) {
      const int bit = k * Format::kBits;
      const Lanes& words = wave.vector(operand.first + bit / 32);
      for (int n = 0; n < kN; ++n) {
        factor[k][n] = Format::Widen(words[n] >> bit % 32);
        if constexpr (std::is_same_v<Format, I8>) {
          if (!operand.sign_extend) factor[k][n] &= 0xff;
        }
      }
    }
    return factor;
  }

  static uint32_t* RowOf(Wave& wave, const Operand& operand, int row) {
    return &wave.vector(operand.first + row / 2)[row % 2 * kN];
  }
};

template <typename Format>
Opcode WaveMatrix() {
  return {.run = Wmma<Format>::Run,
          .counted_as = &Counts::mfma,
          .result = Type::kInt32,
          .has_signed_factors = std::is_same_v<Format, I8>};
}

template <typename Format, int kN, int kK>
Opcode Matrix() {
  return {.run = Mfma<Format, kN, kK>::Run,
          .counted_as = &Counts::mfma,
          .result = Type::kInt32};
}

}  // namespace

void AddMatrixOps(OpcodeTable& table) {
  table.Add("v_mfma_f32_16x16x16_f16", Matrix<F16, 16, 16>());
  table.Add("v_mfma_f32_32x32x8_f16", Matrix<F16, 32, 8>());
  table.Add("v_mfma_f32_16x16x16_bf16", Matrix<Bf16, 16, 16>());
  table.Add("v_mfma_f32_32x32x8_bf16", Matrix<Bf16, 32, 8>());
  table.Add("v_mfma_f32_16x16x4_f32", Matrix<F32, 16, 4>());
  table.Add("v_mfma_f32_32x32x2_f32", Matrix<F32, 32, 2>());
  table.Add("v_mfma_i32_16x16x32_i8", Matrix<I8, 16, 32>());
  table.Add("v_mfma_i32_32x32x16_i8", Matrix<I8, 32, 16>());
  // gfx90a.
  table.Add("v_mfma_f32_16x16x16f16", Matrix<FlushedF16, 16, 16>());
  table.Add("v_mfma_f32_32x32x8f16", Matrix<FlushedF16, 32, 8>());
  table.Add("v_mfma_f32_16x16x16bf16_1k", Matrix<FlushedBf16, 16, 16>());
  table.Add("v_mfma_f32_32x32x8bf16_1k", Matrix<FlushedBf16, 32, 8>());
  table.Add("v_mfma_f32_16x16x4f32", Matrix<F32, 16, 4>());
  table.Add("v_mfma_f32_32x32x2f32", Matrix<F32, 32, 2>());
  table.Add("v_mfma_i32_16x16x16i8", Matrix<I8, 16, 16>());
  table.Add("v_mfma_i32_32x32x8i8", Matrix<I8, 32, 8>());
  // gfx1100.
  table.Add("v_wmma_f32_16x16x16_f16", WaveMatrix<F16>());
  table.Add("v_wmma_f32_16x16x16_bf16", WaveMatrix<Bf16>());
  table.Add("v_wmma_i32_16x16x16_iu8", WaveMatrix<I8>());
}

}  // namespace tileproof::sim
