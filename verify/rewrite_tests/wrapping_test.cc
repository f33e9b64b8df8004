#include "gmock/gmock.h"
#include "verify/rewrite_tests/rewrite_test.h"

namespace tileproof {
namespace {

class WrappingTest : public RewriteTest {
 protected:
  void Wrap(std::string_view source) {
    RunPass(source, "tp-distribute");
    ASSERT_THAT(target(), testing::HasSubstr(") in (1"));
    ASSERT_TRUE(IsProved());
  }
};

constexpr std::string_view kOneTile = R"(
    func.func @f(%a: tensor<32x?xf16>, %b: tensor<?x32xf16>, %c: tensor<32x32xf16>) -> tensor<32x32xf16> {
      %r = linalg.matmul ins(%a, %b : tensor<32x?xf16>, tensor<?x32xf16>) outs(%c : tensor<32x32xf16>) -> tensor<32x32xf16>
      return %r : tensor<32x32xf16>
    })";

TEST_F(WrappingTest, OneTile) {
  Wrap(kOneTile);
  EXPECT_TRUE(Refutes({{"in (1, 1)", "in (1, 0)"}})) << "no workgroup";
  EXPECT_TRUE(Refutes({{"in (1, 1)", "in (2, 1)"}}))
      << "two workgroups write the one tile";
  EXPECT_TRUE(Refutes({{"tensor.parallel_insert_slice %1", "// "}}))
      << "tile not committed";
  EXPECT_TRUE(Refutes({{"parallel_insert_slice %1",
                        "parallel_insert_slice %extracted_slice_1"}}))
      << "the accumulator committed instead of the product";
  EXPECT_TRUE(
      Refutes({{"%0 = scf.forall",
                "%empty = tensor.empty() : tensor<32x32xf16>\n%0 = scf.forall"},
               {"%arg5 = %arg2", "%arg5 = %empty"}}))
      << "the accumulator left outside the loop";
  EXPECT_TRUE(Refutes({{"%dim = tensor.dim %arg1, %c0 : tensor<?x32xf16>",
                        "%dim = arith.constant 32 : index"}}))
      << "K taken to fit in the tile too";
  EXPECT_TRUE(Refutes({{"return %0", "return %arg2"}})) << "result unused";
}

TEST_F(WrappingTest, AnOpLeftUnwrappedIsCorrectButHasNoGrid) {
  Wrap(kOneTile);
  EXPECT_TRUE(OnlyObligationsRefute({{target(), kOneTile}}));
  EXPECT_TRUE(OnlyObligationsRefute(
      {{"{mapping = [#gpu.block<y>, #gpu.block<x>]}", ""}}));
}

TEST_F(WrappingTest, OneTileOutlined) {
  Wrap(kOneTile);
  Then("tp-outline-dispatches");
  ASSERT_TRUE(IsProved());
  EXPECT_TRUE(Refutes({{"tp.counts %c1, %c1, %c1", "tp.counts %c1, %c1, %c0"}}))
      << "an unused axis counted as 0";
  EXPECT_TRUE(Refutes({{"tp.counts %c1,", "tp.counts %dim,"}}))
      << "a count taken from K";
}

TEST_F(WrappingTest, RankZeroMemref) {
  Wrap(R"(
    func.func @f(%a: memref<?xf32>, %b: memref<?xf32>, %c: memref<f32>) {
      %zero = arith.constant 0.0 : f32
      linalg.fill ins(%zero : f32) outs(%c : memref<f32>)
      linalg.dot ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<f32>)
      return
    })");
  EXPECT_TRUE(Refutes({{"in (1)", "in (0)"}})) << "rank 0 gives no workgroup";
  EXPECT_TRUE(Refutes({{"in (1)", "in (%dim)"}}))
      << "the dummy variable runs over the reduction";
  EXPECT_TRUE(Refutes({{"linalg.fill", "// "}})) << "fill lost in fusion";
}

TEST_F(WrappingTest, OneTripInOneDimension) {
  Wrap(R"(
    func.func @f(%a: tensor<6x?xf32>, %b: tensor<?x?xf32>, %c: tensor<6x?xf32>) -> tensor<6x?xf32> {
      %zero = arith.constant 0.0 : f32
      %acc = linalg.fill ins(%zero : f32) outs(%c : tensor<6x?xf32>) -> tensor<6x?xf32>
      %r = linalg.matmul ins(%a, %b : tensor<6x?xf32>, tensor<?x?xf32>) outs(%acc : tensor<6x?xf32>) -> tensor<6x?xf32>
      return %r : tensor<6x?xf32>
    })");
  EXPECT_TRUE(Refutes({{"in (1, %0)", "in (1, 1)"}}))
      << "a dynamic size taken to fit in one tile";
  EXPECT_TRUE(Refutes({{"%arg1[0, %2]", "%arg1[0, 0]"}}))
      << "the offset 0 given to the wrong dimension";
  EXPECT_TRUE(Refutes({{"s0 ceildiv 64", "s0 floordiv 64"}}))
      << "less than a tile gets no workgroup";
}

}  // namespace
}  // namespace tileproof
