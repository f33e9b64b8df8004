// Grids: of one workgroup, and under every interchange.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "e2e_tests/harness.h"
#include "e2e_tests/reference.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace tileproof {
namespace {

using ::testing::ElementsAre;

void ExpectOneWorkgroup(const CompiledProgram& program) {
  EXPECT_TRUE(program.Proved("tp-distribute"));
  ASSERT_EQ(program.kernels().size(), 1);
  EXPECT_THAT(program.kernels()[0].workgroup_counts, ElementsAre(1, 1, 1));
}

CompiledProgram Product(const std::string& op, const Tensor& a, const Tensor& b,
                        const Tensor& c, bool dynamic = false) {
  return CompiledProgram(R"(
    func.func @f(%a: $A, %b: $B, %c: $C) -> $C {
      %r = linalg.$OP ins(%a, %b : $A, $B) outs(%c : $C) -> $C
      return %r : $C
    })",
                         {{"$OP", op},
                          {"$A", TensorType(a, dynamic)},
                          {"$B", TensorType(b, dynamic)},
                          {"$C", TensorType(c, dynamic)}});
}

TEST(WrappingTest, F16IntoF16NoLargerThanATile) {
  for (int size : {32, 5, 1}) {
    const Tensor a = F16({size, size}, 1), b = F16({size, size}, 2);
    const Tensor c = F16({size, size}, 3);
    CompiledProgram program = Product("matmul", a, b, c);
    ASSERT_TRUE(program.Computes({a, b, c}, Matmul(a, b, c))) << size;
    ExpectOneWorkgroup(program);
  }
}

TEST(WrappingTest, DotProductIntoRankZero) {
  const Tensor a = F16({77}, 1), b = F16({77}, 2), c = F32({});
  const Tensor sum = Matmul(View(a, Geometry::RowMajor({1, 77})),
                            View(b, Geometry::RowMajor({77, 1})),
                            View(c, Geometry::RowMajor({1, 1})));
  CompiledProgram program = Product("dot", a, b, c);
  ASSERT_TRUE(program.Computes({a, b, c}, View(sum, c.geometry())));
  ExpectOneWorkgroup(program);
}

TEST(WrappingTest, OpWithNoLoops) {
  CompiledProgram program(
      R"(
    func.func @f(%a: $T, %b: $T, %c: $T) -> $T {
      %r = linalg.generic {indexing_maps = [$M, $M, $M], iterator_types = []}
          ins(%a, %b : $T, $T) outs(%c : $T) {
      ^bb0(%x: f32, %y: f32, %z: f32):
        %product = arith.mulf %x, %y : f32
        %sum = arith.addf %z, %product : f32
        linalg.yield %sum : f32
      } -> $T
      return %r : $T
    })",
      {{"$T", "tensor<f32>"}, {"$M", "affine_map<() -> ()>"}});
  auto scalar = [](double value) {
    Tensor tensor = ZerosF32({});
    tensor.Set({}, value);
    return tensor;
  };
  ASSERT_TRUE(program.Computes({scalar(2), scalar(3), scalar(5)}, scalar(11)));
  ExpectOneWorkgroup(program);
}

// An order of the loops batch, M, N, K.
using Order = std::array<int, 4>;

std::vector<Order> AllOrders() {
  std::vector<Order> orders;
  Order order = {0, 1, 2, 3};
  do {
    orders.push_back(order);
  } while (std::ranges::next_permutation(order).found);
  return orders;
}

class InterchangeTest : public testing::TestWithParam<Order> {
 protected:
  // In tiles of 1x32x16, this has 2, 3 and 5 workgroups along batch, M and N.
  const Tensor a_ = F16({2, 70, 37});
  const Tensor b_ = F16({2, 37, 67});
  const Tensor c_ = F32({2, 70, 67});

  CompiledProgram Configured(const std::string& tile_sizes,
                             const Order& workgroups, const Order& inner,
                             bool dynamic) const {
    return Product(
        absl::StrFormat("batch_matmul {lowering_config = #tp.lowering_config<"
                        "tile_sizes = %s, tile_interchange = [[%s], [%s]]>}",
                        tile_sizes, absl::StrJoin(workgroups, ", "),
                        absl::StrJoin(inner, ", ")),
        a_, b_, c_, dynamic);
  }

  void ExpectGridInOrder(bool dynamic) const {
    CompiledProgram program = Configured("[[1, 32, 16, 0], [0, 0, 0, 16]]",
                                         GetParam(), {0, 1, 2, 3}, dynamic);
    ASSERT_TRUE(program.Computes({a_, b_, c_}, Matmul(a_, b_, c_)));
    std::vector<int64_t> counts;  // The innermost loop is x.
    for (int loop : GetParam()) {
      if (loop != 3) counts.insert(counts.begin(), std::array{2, 3, 5}[loop]);
    }
    ASSERT_EQ(program.kernels().size(), 1);
    EXPECT_THAT(program.kernels()[0].workgroup_counts,
                testing::ElementsAreArray(counts));
  }
};

TEST_P(InterchangeTest, OfWorkgroupsWithStaticSizes) {
  ExpectGridInOrder(false);
}

TEST_P(InterchangeTest, OfWorkgroupsWithDynamicSizes) {
  ExpectGridInOrder(true);
}

TEST_P(InterchangeTest, OfAnInnerLevel) {
  EXPECT_TRUE(Configured("[[2, 64, 32, 0], [1, 32, 16, 16]]", {0, 1, 2, 3},
                         GetParam(), false)
                  .Computes({a_, b_, c_}, Matmul(a_, b_, c_)));
}

INSTANTIATE_TEST_SUITE_P(Orders, InterchangeTest,
                         testing::ValuesIn(AllOrders()), [](const auto& info) {
                           return absl::StrJoin(info.param, "");
                         });

}  // namespace
}  // namespace tileproof
