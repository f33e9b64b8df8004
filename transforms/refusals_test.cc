// What the rewrites refuse, and what they then say.

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/first_error.h"
#include "ir/input/load.h"
#include "transforms/rewrites.h"

namespace tileproof {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view kAccepted = "accepted";

// The first error of the rewrites, run in order.
std::string Refusal(std::string_view text) {
  const auto context = MakeContext();
  PrepareForRewrites(*context);
  const auto module = ParseModule(text, *context, "in");
  if (!module.ok()) return absl::StrCat("unparsed ", module.status().message());
  const FirstError error(*context, "in");
  for (const Rewrite& rewrite : Rewrites()) {
    if (mlir::failed(Apply(rewrite, **module))) {
      return std::string(error.status().message());
    }
  }
  return std::string(kAccepted);
}

// A fill, a matmul and an addition, on lines 3, 4 and 5.
std::string Configured(std::string_view fill, std::string_view matmul,
                       std::string_view add) {
  return Refusal(absl::Substitute(R"(!t = tensor<99x99xf32>
func.func @f(%a: !t, %v: f32) -> !t {
  %f = linalg.fill {lowering_config = #tp.lowering_config<$0>} ins(%v : f32) outs(%a : !t) -> !t
  %m = linalg.matmul {lowering_config = #tp.lowering_config<$1>} ins(%a, %a : !t, !t) outs(%f : !t) -> !t
  %r = linalg.add {lowering_config = #tp.lowering_config<$2>} ins(%m, %a : !t, !t) outs(%a : !t) -> !t
  return %r : !t
})",
                                  fill, matmul, add));
}

TEST(Distribute, RefusesToDistributeAReduction) {
  EXPECT_THAT(
      Configured(
          "", "tile_sizes = [[8, 8, 8]], partitionable_loops = [0, 1, 2]", ""),
      AllOf(StartsWith(
                "in:4:8: error: 'linalg.matmul' op cannot distribute loop 2"),
            HasSubstr("race")));
  EXPECT_EQ(
      Configured(
          "", "tile_sizes = [[8, 8, 0]], partitionable_loops = [0, 1, 2]", ""),
      kAccepted);
}

TEST(Distribute, NamesBothOfTwoConfigurationsThatDisagree) {
  EXPECT_THAT(
      Configured("tile_sizes = [[8, 16]]", "tile_sizes = [[16, 8, 0]]", ""),
      AllOf(StartsWith("in:4:8: error: 'linalg.matmul'"),
            HasSubstr("[[16, 8, 0]]"), HasSubstr("[[8, 16]]"),
            HasSubstr("in:3:8: note: 'linalg.fill'")));
  EXPECT_THAT(Configured("tile_sizes = [[8, 16]]", "", "tile_sizes = [[8, 8]]"),
              AllOf(StartsWith("in:3:8: error: 'linalg.fill'"),
                    HasSubstr("in:5:8: note: 'linalg.add'")));
  EXPECT_THAT(Configured("", "tile_interchange = [[2, 1, 0]]",
                         "tile_interchange = [[0, 1]]"),
              HasSubstr("agree on the workgroups' tile_interchange"));
  EXPECT_THAT(
      Configured("partitionable_loops = [0]", "partitionable_loops = [1]", ""),
      HasSubstr("agree on the workgroups' partitionable_loops"));
  EXPECT_EQ(
      Configured("tile_sizes = [[8, 16]]",
                 "tile_sizes = [[8, 16, 4]], tile_interchange = [[1, 2, 0]]",
                 "tile_interchange = [[1, 0]]"),
      kAccepted);
}

TEST(Distribute, RefusesATileThatIsNoSlice) {
  EXPECT_THAT(
      Refusal(R"(
    func.func @f(%a: memref<8xf32>, %b: memref<8xf32>) {
      linalg.generic {indexing_maps = [affine_map<(i) -> (7 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
          ins(%a : memref<8xf32>) outs(%b : memref<8xf32>) attrs = {lowering_config = #tp.lowering_config<tile_sizes = [[4]]>} {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      }
      return
    })"),
      StartsWith("in:3:7: error: 'linalg.generic' op cannot tile loop 0"));
}

TEST(Distribute, RefusesAMemrefWithoutStrides) {
  EXPECT_THAT(
      Refusal(R"(
    !folded = memref<8xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
    func.func @f(%a: !folded, %v: f32) {
      linalg.fill ins(%v : f32) outs(%a : !folded)
      return
    })"),
      StartsWith("in:4:7: error: 'linalg.fill' op cannot be distributed"));
}

TEST(Distribute, RefusesThreadsThatAreNoWholeSubgroups) {
  EXPECT_THAT(Refusal(R"(
    func.func @f(%a: memref<8xf32>, %v: f32) attributes {translation_info = #tp.translation_info<workgroup_size = [100, 1, 1]>} {
      linalg.fill ins(%v : f32) outs(%a : memref<8xf32>)
      return
    })"),
              HasSubstr("100 threads is not made of whole subgroups of 64"));
}

TEST(InlineCalls, RefusesRecursionAndMissingBodies) {
  EXPECT_THAT(Refusal(R"(
    func.func @f() { call @g() : () -> () return }
    func.func private @g() { call @g() : () -> () return })"),
              HasSubstr("recursive"));
  EXPECT_THAT(Refusal(R"(
    func.func @f() { call @g() : () -> () return }
    func.func private @g())"),
              HasSubstr("@g needs a body"));
}

TEST(OutlineDispatches, RefusesALinearMapping) {
  EXPECT_THAT(
      Refusal(R"(
    func.func @f(%m: memref<4xindex>) {
      scf.forall (%i) in (4) {
        memref.store %i, %m[%i] : memref<4xindex>
      } {mapping = [#gpu.block<linear_dim_0>]}
      return
    })"),
      StartsWith("in:3:7: error: 'scf.forall' op needs a different one of"));
}

}  // namespace
}  // namespace tileproof
