#include <bit>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/sim/test_kernel.h"

namespace tileproof::sim {
namespace {

uint32_t AsF32(int value) { return std::bit_cast<uint32_t, float>(value); }
uint32_t AsF16(int value) { return std::bit_cast<uint16_t, _Float16>(value); }
uint32_t AsBf16(int value) { return AsF32(value) >> 16; }
uint32_t AsI8(int value) { return value & 0xff; }
uint32_t AsI32(int value) { return value; }

struct Shape {
  std::string_view name;
  int n;
  int k;
  int bits;
  uint32_t (*encode_factor)(int);
  uint32_t (*encode_sum)(int);
};

// The kernel keeps register r of lane l in word 64 * r + l: A in registers 0
// and 1, B in 2 and 3, and C and D from 4 on.
constexpr int kFirstOfB = 2;
constexpr int kFirstOfSum = 4;
constexpr int kRegistersUsed = 20;

std::string KernelFor(const Shape& shape) {
  const int sum_registers = shape.n * shape.n / 64;
  std::string kernel = "v_add_u32 v2, 2048, v1\n";
  auto place = [](int r) { return 256 * r - 2048; };
  for (int r = 0; r < kRegistersUsed; ++r) {
    absl::StrAppendFormat(
        &kernel, "global_load_dword a%d, v2, s[8:9] offset:%d\n", r, place(r));
  }
  absl::StrAppendFormat(
      &kernel, "s_waitcnt vmcnt(0)\n %s a[4:%d], %s, a[4:%d]\n", shape.name,
      3 + sum_registers, shape.bits == 32 ? "a0, a2" : "a[0:1], a[2:3]",
      3 + sum_registers);
  for (int r = 0; r < kRegistersUsed; ++r) {
    absl::StrAppendFormat(&kernel,
                          "global_store_dword v2, a%d, s[10:11] offset:%d\n", r,
                          place(r));
  }
  return kernel;
}

// The places of elements, by the formulas of AMD's Matrix Instruction
// Calculator.
void PutFactor(const Shape& shape, int first, int outer, int k, int value,
               std::vector<uint32_t>& words) {
  const int per_lane = shape.k * shape.n / 64;
  const int bit = k % per_lane * shape.bits;
  words[64 * (first + bit / 32) + shape.n * (k / per_lane) + outer] |=
      shape.encode_factor(value) << bit % 32;
}

int WordOfSum(const Shape& shape, int i, int j) {
  const int r = shape.n == 16 ? i % 4 : 4 * (i / 8) + i % 4;
  return 64 * (kFirstOfSum + r) + shape.n * (i / 4) % 64 + j;
}

class MfmaTest : public testing::TestWithParam<Shape> {};

TEST_P(MfmaTest, MultipliesAndAdds) {
  const Shape& shape = GetParam();
  std::mt19937 random(1);
  auto draw = [&] { return static_cast<int>(random() % 201) - 100; };
  std::vector<uint32_t> input(64 * kRegistersUsed);
  std::vector<int> a(shape.n * shape.k), b(shape.n * shape.k);
  for (int outer = 0; outer < shape.n; ++outer) {
    for (int k = 0; k < shape.k; ++k) {
      PutFactor(shape, 0, outer, k, a[outer * shape.k + k] = draw(), input);
      PutFactor(shape, kFirstOfB, outer, k, b[outer * shape.k + k] = draw(),
                input);
    }
  }
  std::vector<uint32_t> expected = input;
  for (int i = 0; i < shape.n; ++i) {
    for (int j = 0; j < shape.n; ++j) {
      int sum = draw();
      input[WordOfSum(shape, i, j)] = shape.encode_sum(sum);
      for (int k = 0; k < shape.k; ++k)
        sum += a[i * shape.k + k] * b[j * shape.k + k];
      expected[WordOfSum(shape, i, j)] = shape.encode_sum(sum);
    }
  }
  EXPECT_EQ(OutputOf(KernelFor(shape),
                     {.input = input, .output_words = input.size()}),
            expected);
}

INSTANTIATE_TEST_SUITE_P(
    AllShapes, MfmaTest,
    testing::Values(Shape{"v_mfma_f32_16x16x16_f16", 16, 16, 16, AsF16, AsF32},
                    Shape{"v_mfma_f32_32x32x8_f16", 32, 8, 16, AsF16, AsF32},
                    Shape{"v_mfma_f32_16x16x16_bf16", 16, 16, 16, AsBf16,
                          AsF32},
                    Shape{"v_mfma_f32_32x32x8_bf16", 32, 8, 16, AsBf16, AsF32},
                    Shape{"v_mfma_f32_16x16x4_f32", 16, 4, 32, AsF32, AsF32},
                    Shape{"v_mfma_f32_32x32x2_f32", 32, 2, 32, AsF32, AsF32},
                    Shape{"v_mfma_i32_16x16x32_i8", 16, 32, 8, AsI8, AsI32},
                    Shape{"v_mfma_i32_32x32x16_i8", 32, 16, 8, AsI8, AsI32}),
    [](const auto& info) { return std::string(info.param.name); });

TEST(Mfma, ConstantAddendFillsTheMatrix) {
  EXPECT_THAT(V2After(R"(
    v_mov_b32 v8, 2.0
    v_mfma_f32_16x16x4_f32 v[4:7], v8, v8, 1.0
    v_mov_b32 v2, v7)"),
              testing::Each(AsF32(17)));
}

}  // namespace
}  // namespace tileproof::sim
