#include <array>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "e2e_tests/harness.h"
#include "e2e_tests/reference.h"
#include "gtest/gtest.h"

namespace tileproof {
namespace {

CompiledProgram Conv(std::string_view op, const std::string& images,
                     const std::string& filter, const std::string& acc,
                     int stride_h = 1, int stride_w = 1, int dilation = 1) {
  return CompiledProgram(
      R"(func.func @f(%x: $X, %w: $W, %acc: $R) -> $R {
           %r = linalg.$OP $ATTRIBUTES ins(%x, %w : $X, $W) outs(%acc : $R) -> $R
           return %r : $R
         })",
      {{"$OP", std::string(op)},
       {"$X", images},
       {"$W", filter},
       {"$R", acc},
       {"$ATTRIBUTES", absl::StrFormat("{strides = dense<[%d, %d]> : "
                                       "tensor<2xi64>, dilations = dense<%d> : "
                                       "tensor<2xi64>}",
                                       stride_h, stride_w, dilation)}});
}

constexpr std::string_view kNhwc = "conv_2d_nhwc_hwcf";
constexpr std::string_view kNchw = "conv_2d_nchw_fchw";

// Runs NCHW operands through the NHWC reference.
Tensor NchwConvolution(const Tensor& x, const Tensor& w, const Tensor& acc,
                       int stride = 1) {
  return Permute(Convolution(Permute(x, {0, 2, 3, 1}), Permute(w, {2, 3, 1, 0}),
                             Permute(acc, {0, 2, 3, 1}), stride, stride),
                 {0, 3, 1, 2});
}

TEST(ConvolutionTest, NhwcBecomesAMatmul) {
  const Tensor x = F16({2, 9, 7, 40}), w = F16({1, 1, 40, 72});
  const Tensor acc = F32({2, 9, 7, 72});
  CompiledProgram conv =
      Conv(kNhwc, TensorType(x), TensorType(w), TensorType(acc));
  ASSERT_TRUE(conv.Computes({x, w, acc}, Convolution(x, w, acc)));
  EXPECT_TRUE(conv.Proved("tp-fold-unit-kernel-loops"));
  EXPECT_TRUE(conv.Proved("tp-collapse-to-matmul"));
}

TEST(ConvolutionTest, NhwcWithDynamicImagesAndAFilledAccumulator) {
  CompiledProgram conv(
      R"(
    func.func @f(%x: $X, %w: tensor<1x1x24x20xf16>) -> $R {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %n = tensor.dim %x, %c0 : $X
      %height = tensor.dim %x, %c1 : $X
      %width = tensor.dim %x, %c2 : $X
      %zero = arith.constant 0.0 : f32
      %empty = tensor.empty(%n, %height, %width) : $R
      %acc = linalg.fill ins(%zero : f32) outs(%empty : $R) -> $R
      %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : $X, tensor<1x1x24x20xf16>)
          outs(%acc : $R) -> $R
      return %r : $R
    })",
      {{"$X", "tensor<?x?x?x24xf16>"}, {"$R", "tensor<?x?x?x20xf32>"}});
  const Tensor w = F16({1, 1, 24, 20});
  for (const auto& [n, height, width] :
       {std::array{1, 1, 1}, {3, 11, 5}, {0, 4, 4}, {2, 0, 3}}) {
    const Tensor x = F16({n, height, width, 24});
    ASSERT_TRUE(conv.Computes(
        {x, w}, Convolution(x, w, ZerosF32({n, height, width, 20}))))
        << x.TypeName();
  }
  EXPECT_TRUE(conv.Proved("tp-collapse-to-matmul"));
}

TEST(ConvolutionTest, NhwcWithOneDynamicSize) {
  const Tensor x = F16({2, 5, 3, 8}), w = F16({1, 1, 8, 6});
  const Tensor acc = F32({2, 5, 3, 6});
  for (const std::string pixels : {"?x5x3", "2x?x3", "2x5x?"}) {
    EXPECT_TRUE(Conv(kNhwc, "tensor<" + pixels + "x8xf16>", TensorType(w),
                     "tensor<" + pixels + "x6xf32>")
                    .Computes({x, w, acc}, Convolution(x, w, acc)))
        << pixels;
  }
}

TEST(ConvolutionTest, DynamicImagesMayBeLargerThanTheResultNeeds) {
  const Tensor x = F16({2, 7, 9, 8}), w = F16({1, 1, 8, 6});
  const Tensor acc = F32({2, 5, 4, 6});
  EXPECT_TRUE(
      Conv(kNhwc, "tensor<?x?x?x8xf16>", TensorType(w), "tensor<?x?x?x6xf32>")
          .Computes({x, w, acc}, Convolution(x, w, acc)));
}

TEST(ConvolutionTest, FortranOrderedImages) {
  const Tensor x =
      SmallIntegers(ElementType::kF16, Geometry::ColumnMajor({2, 5, 3, 8}));
  const Tensor w = F16({1, 1, 8, 6}), acc = F32({2, 5, 3, 6});
  EXPECT_TRUE(Conv(kNhwc, TensorType(x), TensorType(w), TensorType(acc))
                  .Computes({x, w, acc}, Convolution(x, w, acc)));
}

TEST(ConvolutionTest, StridesAndDilations) {
  const Tensor x = F16({2, 9, 10, 16}), w = F16({1, 1, 16, 12});
  const Tensor acc = F32({2, 5, 4, 12});
  EXPECT_TRUE(
      Conv(kNhwc, TensorType(x), TensorType(w), TensorType(acc), 2, 3, 4)
          .Computes({x, w, acc}, Convolution(x, w, acc, 2, 3)));
}

TEST(ConvolutionTest, NchwWithABatchIsOneKernel) {
  const Tensor x = F16({5, 2, 4, 5}), w = F16({7, 2, 1, 1});
  const Tensor acc = F32({5, 7, 4, 5});
  CompiledProgram conv =
      Conv(kNchw, TensorType(x), TensorType(w), TensorType(acc));
  ASSERT_TRUE(conv.Computes({x, w, acc}, NchwConvolution(x, w, acc)));
  EXPECT_EQ(conv.kernels().size(), 1);
}

TEST(ConvolutionTest, NchwOfOneImage) {
  const Tensor x = F16({1, 20, 9, 11}), w = F16({35, 20, 1, 1});
  const Tensor acc = F32({1, 35, 9, 11});
  EXPECT_TRUE(Conv(kNchw, TensorType(x), TensorType(w), TensorType(acc))
                  .Computes({x, w, acc}, NchwConvolution(x, w, acc)));
}

TEST(ConvolutionTest, NchwStridedAndDynamic) {
  const Tensor x = F16({3, 6, 7, 9}), w = F16({5, 6, 1, 1});
  const Tensor acc = F32({3, 5, 4, 5});
  EXPECT_TRUE(Conv(kNchw, TensorType(x, true), "tensor<?x?x1x1xf16>",
                   TensorType(acc, true), 2, 2)
                  .Computes({x, w, acc}, NchwConvolution(x, w, acc, 2)));
}

TEST(ConvolutionTest, OnlyOneKernelDimensionIsOne) {
  const Tensor x = F16({2, 4, 9, 8}), w = F16({1, 3, 8, 6});
  const Tensor acc = F32({2, 4, 7, 6});
  EXPECT_TRUE(Conv(kNhwc, TensorType(x), TensorType(w), TensorType(acc))
                  .Computes({x, w, acc}, Convolution(x, w, acc)));
}

TEST(ConvolutionTest, NchwInF32) {
  const Tensor x = F32({5, 2, 4, 5}), w = F32({7, 2, 1, 1});
  const Tensor acc = F32({5, 7, 4, 5});
  EXPECT_TRUE(Conv(kNchw, TensorType(x), TensorType(w), TensorType(acc))
                  .Computes({x, w, acc}, NchwConvolution(x, w, acc)));
}

}  // namespace
}  // namespace tileproof
