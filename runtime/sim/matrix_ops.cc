// The matrix instructions: D = A x B + C on square N x N results.
//
// The wave is 64 / N groups of N lanes. Lane n of a group holds part of row n
// of A and of column n of B, C and D. The groups take consecutive runs of k,
// packed from the low bits of the first register on. They take the rows of C
// and D in turns of four, a row to a register.
//
// The products are added to C in the order of k, rounding each time.

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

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
}

}  // namespace tileproof::sim
