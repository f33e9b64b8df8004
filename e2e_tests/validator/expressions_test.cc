// The index expressions of a counterexample.

#include "e2e_tests/workspace.h"
#include "gmock/gmock.h"
#include "nlohmann/json.hpp"

namespace tileproof {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ExpressionsTest = Workspace;

constexpr std::string_view kProduct = R"(
!t = tensor<?x?xi32>
func.func @f(%a: !t, %b: !t, %c: !t) -> !t {
  %square = linalg.add ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> ($0)>, affine_map<(i, j, k) -> (k, j)>,
                       affine_map<(i, j, k) -> (i, j)>]} ins(%a, %b : !t, !t) outs(%c : !t) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> !t
  return %r : !t
})";

TEST_F(ExpressionsTest, ShowsATranspositionInTextAndJson) {
  ASSERT_EQ(Check(kProduct, "i, k", "k, i"), 1);
  EXPECT_THAT(out_, HasSubstr("%arg0: 2x2xi32, %arg1: 2x2xi32"));
  EXPECT_THAT(out_, EndsWith(R"(
  for result 0 at [i, j]:
    source reads %arg0[i, k] for k < dim(%arg0, 0); here %arg0[0, 1]
    target reads %arg0[k, i] for k < dim(%arg0, 0); here %arg0[1, 0]
)"));
  ASSERT_EQ(Check(kProduct, "i, k", "k, i", "--format=json"), 1);
  EXPECT_EQ(nlohmann::json::parse(out_)["functions"][0]["witness"]["mismatch"],
            R"json({"argument": 0, "names": ["i", "j"],
      "source": {"expressions": ["i", "k"], "conditions": ["k < dim(%arg0, 0)"], "index": [0, 1]},
      "target": {"expressions": ["k", "i"], "conditions": ["k < dim(%arg0, 0)"], "index": [1, 0]}
      })json"_json);
}

TEST_F(ExpressionsTest, ShowsWhatEachFaultChanges) {
  for (const auto& [name, line] : {
           std::pair{"pairs/tiled-for-matmul-4096",
                     "%arg0[i, 32*k + l] for k < 127, l < 32; here never "
                     "%arg0[0, 4064]"},
           {"pairs/tiled-peel-ragged", "%arg0[i - 1, k] for i >= 448, k < 512"},
           {"pairs/lowered-vector-outerproduct-fma", "i mod 4 == 3"},
           {"pairs/structured-img2col-nhwc",
            "((m floordiv 32) mod 3), (m floordiv 96) + k, m mod 32]"},
           {"pairs/structured-fuse-embedding-gather", "%arg0[%arg1[i], j]"},
           {"reports/vectorize-descending-extract", "%arg0[7 - i]"},
           {"reports/partial-reduction-transposed-output",
            "k < min(dim(%arg0, 2) - 4*l, 4)"},
       }) {
    EXPECT_EQ(CheckCase(name, "--allow=reassoc"), 1);
    EXPECT_THAT(out_, HasSubstr(line));
  }
}

// Each reorders its reads, rightly, or beyond telling which argument is wrong.
TEST_F(ExpressionsTest, ShowsNoneWhereAnIndexIsNotClearlyToBlame) {
  for (const char* name : {"pairs/tiled-split-reduction-inner-parallel",
                           "pairs/structured-quantized-matmul-zero-point-sums",
                           "pairs/structured-interchange-conv-reductions"}) {
    EXPECT_EQ(CheckCase(name, "--allow=reassoc"), 1);
    EXPECT_THAT(out_, Not(HasSubstr("target reads")));
  }
}

}  // namespace
}  // namespace tileproof
