#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "verify/rewrite_tests/rewrite_test.h"

namespace tileproof {
namespace {

class SqueezeTest : public RewriteTest {
 protected:
  void Squeeze(std::string_view source) {
    RunPass(source, "tp-squeeze-unit-batch");
    ASSERT_THAT(target(), testing::HasSubstr("linalg.matmul"));
    ASSERT_TRUE(IsProved());
  }
};

TEST_F(SqueezeTest, TransposedTensors) {
  Squeeze(R"(
    func.func @f(%a: tensor<1x?x?xi8>, %b: tensor<1x?x?xi8>, %c: tensor<1x?x?xi32>) -> tensor<1x?x?xi32> {
      %r = linalg.batch_matmul_transpose_b ins(%a, %b : tensor<1x?x?xi8>, tensor<1x?x?xi8>) outs(%c : tensor<1x?x?xi32>) -> tensor<1x?x?xi32>
      return %r : tensor<1x?x?xi32>
    })");
  EXPECT_TRUE(Refutes({{"-> (d1, d2)>", "-> (d2, d1)>"}})) << "transpose lost";
  EXPECT_TRUE(Refutes({{"-> (d0, d2)>", "-> (d2, d0)>"}}))
      << "transpose on both operands";
  EXPECT_TRUE(Refutes(
      {{"ins(%collapsed, %collapsed_0", "ins(%collapsed_0, %collapsed"}}))
      << "operands swapped";
  EXPECT_TRUE(Refutes({{"[1, %dim, %dim_2]", "[1, %dim_2, %dim]"}}))
      << "result expanded as N by M";
  EXPECT_TRUE(Refutes(
      {{"%arg1 [[0, 1], [2]]", "%arg1 [[0], [1, 2]]"},
       {"%collapsed_0 = tensor.collapse_shape",
        "%flat = tensor.collapse_shape"},
       {"into tensor<?x?xi8>\n    %collapsed_1",
        "into tensor<1x?xi8>\n"
        "%collapsed_0 = tensor.cast %flat : tensor<1x?xi8> to tensor<?x?xi8>\n"
        "%collapsed_1"}}))
      << "the wrong pair of dimensions merged";
  EXPECT_TRUE(
      Refutes({{"] ins(", "] {cast = #linalg.type_fn<cast_unsigned>} ins("}}))
      << "inputs extended without their sign";
  EXPECT_TRUE(Refutes({{"return %expanded", "return %arg2"}}))
      << "result not written back";
}

TEST_F(SqueezeTest, MemrefsOfAnyStridesAndOffsets) {
  Squeeze(R"(
    !view = memref<1x?x?xf32, strided<[?, ?, ?], offset: ?>>
    func.func @f(%a: !view, %b: !view, %c: !view) {
      linalg.batch_matmul ins(%a, %b : !view, !view) outs(%c : !view)
      return
    })");
  // Replaces the view of A by one that is put together from A's metadata.
  auto view_of_a = [&](std::string_view layout) {
    const std::string view = absl::StrReplaceAll(
        R"(%base, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %arg0
               : memref<1x?x?xf32, strided<[?, ?, ?], offset: ?>>
               -> memref<f32>, index, index, index, index, index, index, index
           %c0 = arith.constant 0 : index
           %a = memref.reinterpret_cast %base to LAYOUT
               : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
           linalg.matmul ins(%a,)",
        {{"LAYOUT", layout}});
    return Refutes({{"linalg.matmul ins(%subview,", view}});
  };
  EXPECT_TRUE(
      view_of_a("offset: [%c0], sizes: [%dim, %dim_0], strides: [%strides#1, "
                "%strides#2]"))
      << "offset lost";
  EXPECT_TRUE(
      view_of_a("offset: [%offset], sizes: [%dim, %dim_0], strides: "
                "[%strides#0, %strides#2]"))
      << "the batch's stride kept for the rows";
  EXPECT_TRUE(view_of_a(
      "offset: [%offset], sizes: [%dim, %dim_0], strides: [%dim_0, %c1]"))
      << "taken to be dense";
  EXPECT_TRUE(Refutes({{"%arg1[0, 0, 0] [1, %dim_1, %dim_2]",
                        "%arg1[0, 0, 0] [1, %dim_2, %dim_1]"}}))
      << "sizes swapped";
  EXPECT_TRUE(Refutes({{"outs(%subview_6", "outs(%subview_3"}}))
      << "written to an input";
}

TEST_F(SqueezeTest, ColumnOfALargerMemref) {
  Squeeze(R"(
    !column = memref<1x?x1xf32, strided<[?, 5, 1], offset: ?>>
    func.func @f(%a: memref<1x?x?xf32>, %b: memref<?x?x5xf32>, %c: memref<1x?x1xf32>, %i: index, %k: index) {
      %column = memref.subview %b[%i, 0, 2] [1, %k, 1] [1, 1, 1] : memref<?x?x5xf32> to !column
      linalg.batch_matmul ins(%a, %column : memref<1x?x?xf32>, !column) outs(%c : memref<1x?x1xf32>)
      return
    })");
  EXPECT_TRUE(Refutes({{"[%arg3, 0, 2]", "[%arg3, 0, 0]"}}))
      << "the offset in a unit dimension lost";
  EXPECT_TRUE(Refutes({{"[%arg3, 0, 2]", "[0, %arg3, 2]"}}))
      << "the batch's offset moved to the rows";
}

TEST_F(SqueezeTest, MoreIterationsThan64BitsCountAreNotProved) {
  constexpr std::string_view kOuterProduct = R"(
    !c = tensor<1xSIZExSIZExf32>
    func.func @f(%a: tensor<1xSIZEx1xf32>, %b: tensor<1x1xSIZExf32>, %c: !c) -> !c {
      %r = linalg.batch_matmul ins(%a, %b : tensor<1xSIZEx1xf32>, tensor<1x1xSIZExf32>) outs(%c : !c) -> !c
      return %r : !c
    })";
  Squeeze(absl::StrReplaceAll(kOuterProduct, {{"SIZE", "1000003"}}));
  RunPass(absl::StrReplaceAll(kOuterProduct, {{"SIZE", "4294967296"}}),
          "tp-squeeze-unit-batch");
  const testing::AssertionResult proved = IsProved();
  EXPECT_FALSE(proved);
  EXPECT_THAT(
      proved.message(),
      testing::HasSubstr("obligations have numbers that are too large"));
}

TEST_F(SqueezeTest, ACopyIsCorrectButNoSqueeze) {
  Squeeze(R"(
    func.func @f(%a: memref<1x4x8xf32>, %b: memref<1x8x?xf32>, %c: memref<1x4x?xf32>) {
      linalg.batch_matmul ins(%a, %b : memref<1x4x8xf32>, memref<1x8x?xf32>) outs(%c : memref<1x4x?xf32>)
      return
    })");
  EXPECT_TRUE(OnlyObligationsRefute({{"linalg.matmul ins(%collapse_shape,", R"(
      %copy = memref.alloc() : memref<4x8xf32>
      memref.copy %collapse_shape, %copy : memref<4x8xf32> to memref<4x8xf32>
      linalg.matmul ins(%copy,)"}}));
}

}  // namespace
}  // namespace tileproof
