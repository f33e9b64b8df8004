#include "gmock/gmock.h"
#include "verify/rewrite_tests/rewrite_test.h"

namespace tileproof {
namespace {

using ::testing::HasSubstr;

class ConvolutionTest : public RewriteTest {
 protected:
  void Fold(std::string_view source) {
    RunPass(source, "tp-fold-unit-kernel-loops");
    ASSERT_THAT(target(), HasSubstr("linalg.generic"));
    ASSERT_TRUE(IsProved());
  }

  void FoldAndCollapse(std::string_view source) {
    Fold(source);
    Then("tp-collapse-to-matmul");
    ASSERT_THAT(target(), HasSubstr("tensor.expand_shape"));
    ASSERT_TRUE(IsProved());
  }
};

TEST_F(ConvolutionTest, FoldsWithStridesAndDilations) {
  Fold(R"(
    func.func @f(%x: tensor<?x?x?x?xf32>, %w: tensor<1x1x?x?xf32>, %y: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
      %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<4> : tensor<2xi64>}
          ins(%x, %w : tensor<?x?x?x?xf32>, tensor<1x1x?x?xf32>) outs(%y : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
      return %r : tensor<?x?x?x?xf32>
    })");
  EXPECT_TRUE(Refutes({{"[1, 2, 3, 1]", "[1, 1, 1, 1]"}})) << "strides lost";
  EXPECT_TRUE(Refutes({{"[1, 2, 3, 1]", "[1, 3, 2, 1]"}})) << "strides swapped";
  EXPECT_TRUE(Refutes({{"[1, 2, 3, 1]", "[1, 4, 4, 1]"}}))
      << "dilations used as strides";
  EXPECT_TRUE(Refutes({{"%arg0[0, 0, 0, 0]", "%arg0[0, 4, 4, 0]"}}))
      << "the kernel loops replaced by their extent, not by 0";
  EXPECT_TRUE(Refutes({{"-> (d4, d3)>", "-> (d3, d4)>"}}))
      << "filter read as FHWC";
  EXPECT_TRUE(Refutes({{"-> (d0, d1, d2, d4)>", "-> (d0, d2, d1, d4)>"}}))
      << "rows and columns swapped";
}

TEST_F(ConvolutionTest, FoldsOneOfTwoKernelLoops) {
  Fold(R"(
    func.func @f(%x: tensor<?x?x?x4xf32>, %w: tensor<1x3x4x4xf32>, %y: tensor<?x?x?x4xf32>) -> tensor<?x?x?x4xf32> {
      %r = linalg.conv_2d_nhwc_hwcf {dilations = dense<2> : tensor<2xi64>}
          ins(%x, %w : tensor<?x?x?x4xf32>, tensor<1x3x4x4xf32>) outs(%y : tensor<?x?x?x4xf32>) -> tensor<?x?x?x4xf32>
      return %r : tensor<?x?x?x4xf32>
    })");
  EXPECT_TRUE(Refutes({{"d2 + d4 * 2", "d2 + d4"}})) << "dilation lost";
  EXPECT_TRUE(Refutes({{"d1, d2 + d4 * 2", "d1 + d4 * 2, d2"}}))
      << "the other kernel loop folded";
  EXPECT_TRUE(Refutes({{"ins(%extracted_slice,", "ins(%arg0,"}}))
      << "an input with spare rows not cut to size";
}

TEST_F(ConvolutionTest, CollapsesNhwcOfAnySize) {
  FoldAndCollapse(R"(
    func.func @f(%x: tensor<?x?x?x8xf16>, %w: tensor<1x1x8x8xf16>, %y: tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xf32> {
      %zero = arith.constant 0.0 : f32
      %acc = linalg.fill ins(%zero : f32) outs(%y : tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xf32>
      %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<?x?x?x8xf16>, tensor<1x1x8x8xf16>) outs(%acc : tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xf32>
      return %r : tensor<?x?x?x8xf32>
    })");
  EXPECT_THAT(target(), HasSubstr("linalg.matmul"));
  EXPECT_TRUE(
      Refutes({{"[%dim_4, %dim_0, %dim_1, 8]", "[%dim_4, %dim_1, %dim_0, 8]"}}))
      << "expanded as NWHC";
  EXPECT_TRUE(
      Refutes({{"collapse_shape %extracted_slice", "collapse_shape %arg0"}}))
      << "the whole input collapsed, though it may be larger";
  EXPECT_TRUE(Refutes({{"outs(%0 :", "outs(%collapsed_3 :"}})) << "fill lost";
  EXPECT_TRUE(Refutes({{"linalg.matmul", "linalg.matmul_transpose_b"}}))
      << "filter transposed";
}

TEST_F(ConvolutionTest, LeavesNchwAContraction) {
  FoldAndCollapse(R"(
    func.func @f(%x: tensor<?x?x4x5xf32>, %w: tensor<?x?x1x1xf32>, %y: tensor<?x?x4x5xf32>) -> tensor<?x?x4x5xf32> {
      %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<?x?x4x5xf32>, tensor<?x?x1x1xf32>) outs(%y : tensor<?x?x4x5xf32>) -> tensor<?x?x4x5xf32>
      return %r : tensor<?x?x4x5xf32>
    })");
  EXPECT_TRUE(Refutes({{"-> (d0, d3, d2)>", "-> (d3, d0, d2)>"}}))
      << "batch and channel swapped";
  EXPECT_TRUE(
      Refutes({{"%collapsed_0 = tensor.collapse_shape %arg0 [[0], [1], [2, 3]] "
                ": tensor<?x?x4x5xf32>",
                R"(
      %n = arith.constant 0 : index
      %c = arith.constant 1 : index
      %images = tensor.dim %arg0, %n : tensor<?x?x4x5xf32>
      %channels = tensor.dim %arg0, %c : tensor<?x?x4x5xf32>
      %room = tensor.empty(%images, %channels) : tensor<?x?x5x4xf32>
      %by_column = linalg.transpose ins(%arg0 : tensor<?x?x4x5xf32>) outs(%room : tensor<?x?x5x4xf32>) permutation = [0, 1, 3, 2]
      %collapsed_0 = tensor.collapse_shape %by_column [[0], [1], [2, 3]] : tensor<?x?x5x4xf32>)"}}))
      << "pixels numbered by column in the input only";
  EXPECT_TRUE(Refutes({{"linalg.yield %2", "linalg.yield %1"}}))
      << "the channel loop no longer sums";
}

}  // namespace
}  // namespace tileproof
