#include <string>
#include <string_view>

#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/first_error.h"
#include "ir/input/load.h"
#include "ir/tp_attributes.h"
#include "llvm/Support/raw_ostream.h"

namespace tileproof {
namespace {

using ::testing::HasSubstr;

// The module as it prints, or the error in it.
std::string Reprint(std::string_view text) {
  const auto context = MakeContext();
  const auto module = ParseModule(text, *context, "in");
  if (!module.ok()) return std::string(module.status().message());
  const FirstError error(*context, "in");
  if (mlir::failed(tp::VerifyConfigurations(**module))) {
    return std::string(error.status().message());
  }
  std::string printed;
  llvm::raw_string_ostream(printed) << **module;
  return printed;
}

std::string Matmul(std::string_view attributes) {
  return Reprint(absl::Substitute(R"(func.func @f(%a: memref<4x4xf32>) {
  linalg.matmul {$0} ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
})",
                                  attributes));
}

std::string Config(std::string_view fields) {
  return Matmul(
      absl::Substitute("lowering_config = #tp.lowering_config<$0>", fields));
}

std::string Info(std::string_view fields) {
  return Reprint(
      absl::Substitute("func.func private @f() attributes {translation_info = "
                       "#tp.translation_info<$0>}",
                       fields));
}

TEST(LoweringConfig, PrintsWhatWasGiven) {
  for (const std::string fields :
       {"", "tile_sizes = [[64, 32, 0], [0, 0, 16]]",
        "tile_interchange = [[1, 0, 2]]",
        "tile_sizes = [[64, 32, 0]], tile_interchange = [[1, 0, 2]], "
        "partitionable_loops = []"}) {
    EXPECT_THAT(Config(fields),
                HasSubstr("#tp.lowering_config<" + fields + ">"));
  }
}

TEST(LoweringConfig, RefusesWhatIsMalformed) {
  EXPECT_THAT(Config("tile_sizes = [[4, -1, 0]]"),
              HasSubstr("but level 0 has -1"));
  EXPECT_THAT(Config("tile_sizes = [[4, 4, 9999999999]]"),
              HasSubstr("between 0 and 1073741824"));
  EXPECT_THAT(Config("tile_sizes = [4, 4, 0]"), HasSubstr("expected '['"));
  EXPECT_THAT(Config("tile_size = [[4, 4, 0]]"), HasSubstr("tile_size"));
  EXPECT_THAT(Config("tile_interchange = [[0, 0, 2]]"),
              HasSubstr("permutations, but level 0 is [0, 0, 2]"));
  EXPECT_THAT(Config("tile_interchange = [[1, 2, 3]]"),
              HasSubstr("permutations, but level 0 is [1, 2, 3]"));
  EXPECT_THAT(Config("tile_sizes = [[4, 4, 0]], tile_interchange = [[0, 1, 2], "
                     "[0, 1, 2]]"),
              HasSubstr("2 levels, but tile_sizes has only 1"));
  EXPECT_THAT(Config("partitionable_loops = [1, 1]"),
              HasSubstr("must be distinct"));
}

TEST(LoweringConfig, MustFitItsOp) {
  EXPECT_EQ(Config("tile_sizes = [[4, 4]]"),
            "in:2:3: error: 'linalg.matmul' op needs 3 tile sizes, one per "
            "loop, but got 2 at level 0");
  EXPECT_THAT(Config("tile_interchange = [[1, 0]]"),
              HasSubstr("of its 3 loops, but got one of 2"));
  EXPECT_THAT(Config("partitionable_loops = [3]"),
              HasSubstr("has 3 loops, but its partitionable_loops are [3]"));
  EXPECT_THAT(Matmul("lowering_config = [4, 4, 0]"),
              HasSubstr("needs a #tp.lowering_config"));
  EXPECT_THAT(Reprint("func.func private @f() attributes {lowering_config = "
                      "#tp.lowering_config<>}"),
              HasSubstr("only a structured linalg op can"));
}

TEST(TranslationInfo, IsChecked) {
  EXPECT_THAT(Info("workgroup_size = [64, 2, 1], subgroup_size = 64"),
              HasSubstr("<workgroup_size = [64, 2, 1], subgroup_size = 64>"));
  EXPECT_THAT(Info("workgroup_size = [256]"), HasSubstr("needs 3 sizes"));
  EXPECT_THAT(Info("workgroup_size = [64, 0, 1]"),
              HasSubstr("1 to 1024 threads"));
  EXPECT_THAT(Info("workgroup_size = [64, 32, 1]"),
              HasSubstr("1 to 1024 threads"));
  EXPECT_THAT(Info("subgroup_size = 48"), HasSubstr("32 or 64"));
  EXPECT_THAT(Info("workgroup_size = [96, 1, 1], subgroup_size = 64"),
              HasSubstr("whole subgroups"));
  EXPECT_THAT(Matmul("translation_info = #tp.translation_info<>"),
              HasSubstr("only a function can"));
}

std::string Dispatch(std::string_view count, std::string_view ids,
                     std::string_view commit) {
  return Reprint(absl::Substitute(R"(
    func.func @f(%t: tensor<4xf32>, %m: memref<index>, %n: index) -> tensor<4xf32> {
      %r = tp.dispatch shared_outs(%o = %t) -> (tensor<4xf32>) count { $0 } body($1) {
        tp.commit { $2 }
      }
      return %r : tensor<4xf32>
    })",
                                  count, ids, commit));
}

constexpr std::string_view kCounts = "tp.counts %n, %n, %n";
constexpr std::string_view kIds = "%x, %y, %z, %nx, %ny, %nz";

std::string WriteTo(std::string_view destination) {
  return absl::Substitute(
      "tensor.parallel_insert_slice %t into $0[0] [4] [1] : tensor<4xf32> into "
      "tensor<4xf32>",
      destination);
}

TEST(Dispatch, RoundTrips) {
  const std::string printed = Dispatch(kCounts, kIds, WriteTo("%o"));
  EXPECT_THAT(printed, HasSubstr("into %out[0]"));
  EXPECT_EQ(Reprint(printed), printed);
}

TEST(Dispatch, IsVerified) {
  EXPECT_THAT(Dispatch(kCounts, "%x, %y, %z", ""),
              HasSubstr("3 workgroup ids and 3 counts"));
  EXPECT_THAT(Dispatch("tp.commit {}", kIds, ""),
              HasSubstr("ends in tp.counts"));
  EXPECT_THAT(
      Dispatch("%v = memref.load %m[] : memref<index>\ntp.counts %v, %n, %n",
               kIds, ""),
      HasSubstr("'memref.load' op has side effects"));
  EXPECT_THAT(Dispatch(kCounts, kIds, WriteTo("%t")),
              HasSubstr("must write to a shared_out"));
  EXPECT_THAT(Dispatch(kCounts, kIds, "%c = arith.constant 0 : index"),
              HasSubstr("may hold only"));
}

}  // namespace
}  // namespace tileproof
