#include <array>
#include <cstdint>
#include <string_view>

#include "absl/strings/str_join.h"
#include "e2e_tests/harness.h"
#include "e2e_tests/reference.h"
#include "gtest/gtest.h"

namespace tileproof {
namespace {

constexpr std::string_view kGiven = R"(
func.func @f(%a: $A, %b: $B, %c: $C) -> $C {
  %r = linalg.matmul ins(%a, %b : $A, $B) outs(%c : $C) -> $C
  return %r : $C
})";

constexpr std::string_view kFilled = R"(
func.func @f(%a: $A, %b: $B) -> $C {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : $A
  %n = tensor.dim %b, %c1 : $B
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty($SIZES) : $C
  %c = linalg.fill ins(%zero : f32) outs(%empty : $C) -> $C
  %r = linalg.matmul ins(%a, %b : $A, $B) outs(%c : $C) -> $C
  return %r : $C
})";

using Shape = std::array<int64_t, 3>;  // M, N, K

class MatmulTest : public testing::TestWithParam<Shape> {
 protected:
  CompiledProgram Compile(std::string_view text, bool dynamic) const {
    return CompiledProgram(text, {{"$A", TensorType(a_, dynamic)},
                                  {"$B", TensorType(b_, dynamic)},
                                  {"$C", TensorType(c_, dynamic)},
                                  {"$SIZES", dynamic ? "%m, %n" : ""}});
  }

  const Tensor a_ = F16({GetParam()[0], GetParam()[2]}, 1);
  const Tensor b_ = F16({GetParam()[2], GetParam()[1]}, 2);
  const Tensor c_ = F32({GetParam()[0], GetParam()[1]}, 3);
};

TEST_P(MatmulTest, StaticWithGivenAccumulator) {
  EXPECT_TRUE(
      Compile(kGiven, false).Computes({a_, b_, c_}, Matmul(a_, b_, c_)));
}

TEST_P(MatmulTest, StaticWithFilledAccumulator) {
  EXPECT_TRUE(Compile(kFilled, false)
                  .Computes({a_, b_}, Matmul(a_, b_, ZerosF32(c_.sizes()))));
}

TEST_P(MatmulTest, DynamicWithGivenAccumulator) {
  static CompiledProgram program = Compile(kGiven, true);
  EXPECT_TRUE(program.Computes({a_, b_, c_}, Matmul(a_, b_, c_)));
}

TEST_P(MatmulTest, DynamicWithFilledAccumulator) {
  static CompiledProgram program = Compile(kFilled, true);
  EXPECT_TRUE(program.Computes({a_, b_}, Matmul(a_, b_, ZerosF32(c_.sizes()))));
}

INSTANTIATE_TEST_SUITE_P(
    Shapes, MatmulTest,
    testing::Values(Shape{1, 1, 1}, Shape{6, 13, 3}, Shape{15, 37, 7},
                    Shape{32, 32, 32}, Shape{457, 330, 512},
                    // One past a tile in each dimension, and very unequal.
                    Shape{129, 65, 33}, Shape{1, 300, 257}, Shape{300, 1, 8},
                    // An empty result, and an empty sum.
                    Shape{0, 5, 4}, Shape{5, 0, 4}, Shape{5, 4, 0}),
    [](const auto& info) { return absl::StrJoin(info.param, "x"); });

}  // namespace
}  // namespace tileproof
