#include <algorithm>
#include <array>

#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "verify/rewrite_tests/rewrite_test.h"

namespace tileproof {
namespace {

std::string BatchMatmul(std::string_view interchange) {
  return absl::Substitute(R"(
    func.func @f(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %c: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
      %r = linalg.batch_matmul {lowering_config = #tp.lowering_config<tile_sizes = [[1, 16, 8, 0], [0, 4, 0, 5]], tile_interchange = $0>}
          ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%c : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
      return %r : tensor<?x?x?xf32>
    })",
                          interchange);
}

class InterchangeTest : public RewriteTest {
 protected:
  void Distribute(std::string_view source) {
    RunPass(source, "tp-distribute");
    ASSERT_TRUE(IsProved());
  }

  // With M on z, N on y and the batch on x, and K outside M within.
  void DistributeRotated() {
    Distribute(BatchMatmul("[[1, 2, 0, 3], [3, 0, 1, 2]]"));
  }
};

TEST_F(InterchangeTest, EveryOrderOfTheGridAtEverySize) {
  std::array order = {0, 1, 2};
  do {
    const std::string loops = absl::StrJoin(order, ", ");
    SCOPED_TRACE(loops);
    Distribute(BatchMatmul(absl::Substitute("[[$0, 3], [3, $0]]", loops)));
    for (const char* pass : {"tp-tile-inner-levels", "tp-outline-dispatches"}) {
      Then(pass);
      EXPECT_TRUE(IsProved());
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST_F(InterchangeTest, Grid) {
  DistributeRotated();
  EXPECT_TRUE(Refutes({{"in (%0, %1, %dim)", "in (%dim, %0, %1)"}}))
      << "counts left in the op's order";
  EXPECT_TRUE(Refutes({{"in (%0, %1, %dim)", "in (%1, %dim, %0)"}}))
      << "counts under the inverse permutation";
  EXPECT_TRUE(Refutes({{"s0 ceildiv 16", "s0 ceildiv 4"}}))
      << "a count from the inner level's tile";
  EXPECT_TRUE(Refutes({{"s0 ceildiv 8", "s0 ceildiv 16"}}))
      << "a count from the other loop's tile";
  EXPECT_TRUE(Refutes({{"s0 ceildiv 8", "s0 floordiv 8"}})) << "tail dropped";
  EXPECT_TRUE(Refutes({{"8)>(%arg4)[%dim_1]", "8)>(%arg4)[%dim_0]"}}))
      << "a tile clipped to the other loop's extent";
  EXPECT_TRUE(Refutes({{"(d0 * 16)>", "(d0 * 8)>"}})) << "tiles overlap";
  EXPECT_TRUE(
      Refutes({{"into %arg6[%arg5, %3, %5]", "into %arg6[%arg5, %5, %3]"}}))
      << "offsets permuted in the write";
}

TEST_F(InterchangeTest, AnotherGridIsCorrectButNotTheConfiguredOne) {
  DistributeRotated();
  EXPECT_TRUE(
      OnlyObligationsRefute({{"#gpu.block<z>, #gpu.block<y>, #gpu.block<x>",
                              "#gpu.block<x>, #gpu.block<y>, #gpu.block<z>"}}))
      << "not reversed into x, y, z";
}

TEST_F(InterchangeTest, CountsOfTheDispatch) {
  DistributeRotated();
  Then("tp-outline-dispatches");
  ASSERT_TRUE(IsProved());
  EXPECT_TRUE(Refutes({{"tp.counts %dim, %2, %1", "tp.counts %1, %2, %dim"}}))
      << "counts not reversed";
  EXPECT_TRUE(Refutes({{"(%id_x, %id_y, %id_z,", "(%id_y, %id_x, %id_z,"}}))
      << "ids swapped";
  EXPECT_TRUE(Refutes({{"[%id_x, ", "[%count_x, "}}))
      << "a count read as an id";
}

TEST_F(InterchangeTest, InnerLevel) {
  DistributeRotated();
  Then("tp-tile-inner-levels");
  ASSERT_TRUE(IsProved());
  EXPECT_TRUE(Refutes({{"step %c5", "step %c4"}}))
      << "K steps by the tile of the loop that stood in its place";
  EXPECT_TRUE(Refutes({{"to %dim_2 step", "to %4 step"}}))
      << "K ends where M does";
  EXPECT_TRUE(Refutes({{"to %dim_2 step", "to %c5 step"}}))
      << "K removed as a loop of one iteration";
  EXPECT_TRUE(Refutes({{"(%arg10 = %arg8)", "(%arg10 = %extracted_slice_4)"}}))
      << "each K step starts from the first accumulator";
}

TEST_F(InterchangeTest, FourLoopsFoldedIntoThreeAxes) {
  Distribute(R"(
    func.func @f(%a: tensor<?x?x?x?xf32>, %c: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
      %r = linalg.add {lowering_config = #tp.lowering_config<tile_sizes = [[1, 1, 4, 8]], tile_interchange = [[1, 0, 3, 2]]>}
          ins(%a, %a : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%c : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
      return %r : tensor<?x?x?x?xf32>
    })");
  EXPECT_TRUE(Refutes({{"(%arg2)[%dim]", "(%arg2)[%dim_0]"}}))
      << "z split by the outer loop's count";
  EXPECT_TRUE(Refutes({{"(s0 * s1)", "(s0 + s1)"}})) << "counts added";
}

TEST_F(InterchangeTest, SwappingTwoReductionsNeedsReassoc) {
  Distribute(R"(
    func.func @f(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
      %r = linalg.batch_reduce_matmul {lowering_config = #tp.lowering_config<tile_sizes = [[0, 16, 16, 0], [1, 0, 0, 2]], tile_interchange = [[0, 1, 2, 3], [3, 0, 1, 2]]>}
          ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
      return %r : tensor<?x?xf32>
    })");
  Then("tp-tile-inner-levels");
  EXPECT_TRUE(IsProved({.reassoc = true}));
  EXPECT_TRUE(Refutes({}));
  EXPECT_TRUE(Refutes({{"step %c1", "step %c2"}}, {.reassoc = true}))
      << "every other term skipped";
}

}  // namespace
}  // namespace tileproof
