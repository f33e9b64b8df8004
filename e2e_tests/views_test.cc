// Batch matmuls on operands that are views of other memory.

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "e2e_tests/harness.h"
#include "e2e_tests/reference.h"
#include "gtest/gtest.h"

namespace tileproof {
namespace {

using enum ElementType;

constexpr std::string_view kFuse = "tp-fuse-transposes";
constexpr std::string_view kSqueeze = "tp-squeeze-unit-batch";

CompiledProgram OnTensors(const std::string& a, const std::string& b,
                          const std::string& c) {
  return CompiledProgram(R"(
    func.func @f(%a: $A, %b: $B, %c: $C) -> $C {
      %r = linalg.batch_matmul ins(%a, %b : $A, $B) outs(%c : $C) -> $C
      return %r : $C
    })",
                         {{"$A", a}, {"$B", b}, {"$C", c}});
}

CompiledProgram OnMemrefs(const std::string& a, const std::string& b,
                          const std::string& c) {
  return CompiledProgram(R"(
    func.func @f(%a: $A, %b: $B, %c: $C) {
      linalg.batch_matmul ins(%a, %b : $A, $B) outs(%c : $C)
      return
    })",
                         {{"$A", a}, {"$B", b}, {"$C", c}});
}

// Checks a batch-1 product of the argument %x, seen as the 1x19x24 `a` through
// `view`, which defines %a. The proved `step` must have dealt with the view.
void ExpectNoCopy(std::string_view step, const std::string& view,
                  const Tensor& x, const Tensor& a) {
  CompiledProgram program(R"(
    func.func @f(%x: $X, %b: $B, %c: $C) -> $C {
      $VIEW
      %r = linalg.batch_matmul ins(%a, %b : tensor<1x19x24xf16>, $B)
          outs(%c : $C) -> $C
      return %r : $C
    })",
                          {{"$VIEW", view},
                           {"$X", TensorType(x)},
                           {"$B", "tensor<1x24x21xf16>"},
                           {"$C", "tensor<1x19x21xf32>"}});
  const Tensor b = F16({1, 24, 21}), c = F32({1, 19, 21});
  ASSERT_TRUE(program.Computes({x, b, c}, Matmul(a, b, c)));
  EXPECT_TRUE(program.Proved(step));
  EXPECT_EQ(program.kernels().size(), 1);
  EXPECT_EQ(program.function().allocations.size(), 1) << "just the result";
}

TEST(ViewsTest, SqueezesOnlyTheBatchWhenMOrNIsOneToo) {
  for (const auto& [m, n] : {std::array{19, 21}, {1, 21}, {19, 1}, {1, 1}}) {
    const Tensor a = F16({1, m, 24}, 1), b = F16({1, 24, n}),
                 c = F32({1, m, n});
    CompiledProgram program =
        OnTensors(TensorType(a), TensorType(b), TensorType(c));
    ASSERT_TRUE(program.Computes({a, b, c}, Matmul(a, b, c))) << c.TypeName();
    EXPECT_TRUE(program.Proved(kSqueeze));
  }
}

TEST(ViewsTest, TransposedTensor) {
  const Tensor x = F16({24, 1, 19});
  ExpectNoCopy(kFuse, R"(
    %empty = tensor.empty() : tensor<1x19x24xf16>
    %a = linalg.transpose ins(%x : tensor<24x1x19xf16>)
        outs(%empty : tensor<1x19x24xf16>) permutation = [1, 2, 0])",
               x, Permute(x, {1, 2, 0}));
}

TEST(ViewsTest, SlicedTensor) {
  const Tensor x = F16({3, 40, 30});
  ExpectNoCopy(kSqueeze, R"(
    %a = tensor.extract_slice %x[2, 1, 5] [1, 19, 24] [1, 2, 1]
        : tensor<3x40x30xf16> to tensor<1x19x24xf16>)",
               x, View(x, {{1, 19, 24}, {1200, 60, 1}, 2435}));
}

TEST(ViewsTest, BroadcastTensor) {
  const Tensor x = F16({24});
  ExpectNoCopy(kFuse, R"(
    %empty = tensor.empty() : tensor<1x19x24xf16>
    %a = linalg.broadcast ins(%x : tensor<24xf16>)
        outs(%empty : tensor<1x19x24xf16>) dimensions = [0, 1])",
               x, View(x, {{1, 19, 24}, {0, 0, 1}}));
}

TEST(ViewsTest, TransposedAndBroadcastByIndexingMaps) {
  CompiledProgram program(R"(
    func.func @f(%a: $A, %b: $B, %c: $C) -> $C {
      %r = linalg.batch_matmul indexing_maps = [
          affine_map<(b, m, n, k) -> (b, k, m)>,
          affine_map<(b, m, n, k) -> (k, n)>,
          affine_map<(b, m, n, k) -> (b, m, n)>]
          ins(%a, %b : $A, $B) outs(%c : $C) -> $C
      return %r : $C
    })",
                          {{"$A", "tensor<1x24x19xf16>"},
                           {"$B", "tensor<24x21xf16>"},
                           {"$C", "tensor<1x19x21xf32>"}});
  const Tensor a = F16({1, 24, 19}), b = F16({24, 21}), c = F32({1, 19, 21});
  ASSERT_TRUE(program.Computes({a, b, c}, Matmul(Permute(a, {0, 2, 1}), b, c)));
  EXPECT_TRUE(program.Proved(kSqueeze));
}

// One compiled program, on inputs in each of several layouts.
void ExpectAnyLayoutWorks(CompiledProgram program, int64_t batch) {
  using Layout = Geometry (*)(std::vector<int64_t>);
  const Layout padded = [](std::vector<int64_t> sizes) {
    return Geometry{std::move(sizes), {4000, 48, 1}, 8};
  };
  const Layout scattered = [](std::vector<int64_t> sizes) {
    return Geometry{std::move(sizes), {5001, 3, 125}, 7};
  };
  const std::array layouts = {Geometry::RowMajor, Geometry::ColumnMajor, padded,
                              scattered};
  for (size_t i = 0; i < layouts.size(); ++i) {
    for (size_t j = 0; j < layouts.size(); ++j) {
      const Tensor a = SmallIntegers(kF16, layouts[i]({batch, 19, 40}));
      const Tensor b = SmallIntegers(kF16, layouts[j]({batch, 40, 24}));
      const Tensor c = SmallIntegers(
          kF32, layouts[(i + j) % layouts.size()]({batch, 19, 24}));
      ASSERT_TRUE(program.Computes({a, b, c}, Matmul(a, b, c)))
          << "layouts " << i << " and " << j;
    }
  }
  EXPECT_EQ(program.Proved(kSqueeze), batch == 1);
}

TEST(ViewsTest, TensorInputsInAnyLayout) {
  ExpectAnyLayoutWorks(OnTensors("tensor<1x19x40xf16>", "tensor<1x40x24xf16>",
                                 "tensor<1x19x24xf32>"),
                       1);
}

TEST(ViewsTest, MemrefsWithDynamicStridesAndOffsets) {
  const std::string layout = ", strided<[?, ?, ?], offset: ?>>";
  ExpectAnyLayoutWorks(
      OnMemrefs("memref<1x?x?xf16" + layout, "memref<1x?x?xf16" + layout,
                "memref<1x?x?xf32" + layout),
      1);
}

TEST(ViewsTest, LargerBatchesInAnyLayout) {
  ExpectAnyLayoutWorks(
      OnTensors("tensor<?x?x?xf16>", "tensor<?x?x?xf16>", "tensor<?x?x?xf32>"),
      3);
}

TEST(ViewsTest, MemrefsWithStaticLayoutsAreUpdatedInPlace) {
  CompiledProgram program = OnMemrefs(
      "memref<1x19x24xf16, strided<[7, 1, 32], offset: 5>>",
      "memref<1x24x21xf16, strided<[0, 0, 1]>>", "memref<1x19x21xf32>");
  const Tensor a = SmallIntegers(kF16, {{1, 19, 24}, {7, 1, 32}, 5});
  const Tensor b = SmallIntegers(kF16, {{1, 24, 21}, {0, 0, 1}});
  const Tensor c = F32({1, 19, 21});
  ASSERT_TRUE(program.Computes({a, b, c}, Matmul(a, b, c)));
  EXPECT_TRUE(program.Proved(kSqueeze));
  EXPECT_TRUE(program.function().allocations.empty());
}

TEST(ViewsTest, SubviewsLeaveTheRestOfTheirMemrefAlone) {
  CompiledProgram program(
      R"(
    func.func @f(%x: memref<24x1x19xf16>, %b: memref<1x24x21xf16>,
                 %y: memref<2x20x25xf32>) {
      %a = memref.transpose %x (k, b, m) -> (b, m, k) : memref<24x1x19xf16> to $A
      %c = memref.subview %y[1, 1, 3] [1, 19, 21] [1, 1, 1]
          : memref<2x20x25xf32> to $C
      linalg.batch_matmul ins(%a, %b : $A, memref<1x24x21xf16>) outs(%c : $C)
      return
    })",
      {{"$A", "memref<1x19x24xf16, strided<[19, 1, 19]>>"},
       {"$C", "memref<1x19x21xf32, strided<[500, 25, 1], offset: 528>>"}});
  const Tensor x = F16({24, 1, 19}), b = F16({1, 24, 21}), y = F32({2, 20, 25});
  Tensor c = View(y, {{1, 19, 21}, {500, 25, 1}, 528});
  c.CopyElementsFrom(Matmul(Permute(x, {1, 2, 0}), b, c));
  ASSERT_TRUE(program.Computes({x, b, y}, View(c, y.geometry())));
  EXPECT_TRUE(program.Proved(kSqueeze));
}

TEST(ViewsTest, LargerStaticBatches) {
  const Tensor a = F16({5, 33, 17}), b = F16({5, 17, 70}), c = F32({5, 33, 70});
  EXPECT_TRUE(OnTensors(TensorType(a), TensorType(b), TensorType(c))
                  .Computes({a, b, c}, Matmul(a, b, c)));
  EXPECT_TRUE(OnMemrefs("memref<5x33x17xf16>", "memref<5x17x70xf16>",
                        "memref<5x33x70xf32>")
                  .Computes({a, b, c}, Matmul(a, b, c)));
}

}  // namespace
}  // namespace tileproof
