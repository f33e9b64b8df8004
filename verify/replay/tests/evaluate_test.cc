#include "verify/replay/evaluate.h"

#include <span>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "verify/replay/tests/harness.h"

namespace tileproof::replay {
namespace {

using ::testing::HasSubstr;

DenseArray Array(std::vector<int64_t> shape,
                 const std::vector<int16_t>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {std::move(shape), {bytes.begin(), bytes.end()}};
}

constexpr char kArguments[] =
    "%a: memref<?x?xi16, strided<[1, ?], offset: 5>>, %x: i16";
constexpr char kSwap[] = R"(
    %old = memref.load %a[%c1, %c0] : memref<?x?xi16, strided<[1, ?], offset: 5>>
    memref.store %x, %a[%c1, %c0] : memref<?x?xi16, strided<[1, ?], offset: 5>>
    arith.addi %old, %old : i16)";

TEST(Evaluate, GivesResultsAndFinalContentsInRowMajorOrder) {
  const auto evaluation =
      Evaluate(Function(kArguments, kSwap),
               {Array({2, 2}, {1, 2, 3, 4}), Array({}, {-9})});
  ASSERT_TRUE(evaluation.ok()) << evaluation.status();
  EXPECT_EQ(evaluation->results.at(0).array.bytes, Array({}, {6}).bytes);
  EXPECT_EQ(evaluation->memrefs.at(0).array.shape,
            (std::vector<int64_t>{2, 2}));
  EXPECT_EQ(evaluation->memrefs.at(0).array.bytes,
            Array({}, {1, 2, -9, 4}).bytes);
}

TEST(Evaluate, RejectsArgumentsThatDoNotFit) {
  auto error = [](const std::vector<DenseArray>& arguments) {
    return Evaluate(Function(kArguments, kSwap), arguments).status().ToString();
  };
  EXPECT_THAT(error({}), HasSubstr("takes 2 arguments, but got 0"));
  EXPECT_THAT(error({Array({2, 2}, {1}), Array({}, {0})}),
              HasSubstr("as argument 0"));
  EXPECT_THAT(error({Array({1, 1}, {1}), Array({}, {0})}),
              HasSubstr(":2:12: error: 'memref.load' op is undefined"));
}

TEST(Evaluate, NamesAnOpWithoutSemantics) {
  EXPECT_THAT(Values("vector.vscale"),
              HasSubstr("'vector.vscale' op is not supported"));
}

TEST(Evaluate, FollowsCallsButNotRecursion) {
  auto context = MakeContext();
  auto run = [&](std::string_view callee) {
    auto module = ParseModule(With(R"(
        func.func @double(%x: i16) -> i16 {
          %y = arith.addi %x, %x : i16
          return %y : i16
        }
        func.func @f(%x: i16) -> i16 {
          %y = call @double(%x) : (i16) -> i16
          %z = call $0(%y) : (i16) -> i16
          return %z : i16
        })",
                                   callee),
                              *context);
    return Evaluate((*module)->lookupSymbol<mlir::func::FuncOp>("f"),
                    {Array({}, {3})});
  };
  EXPECT_EQ(run("@double")->results.at(0).array.bytes, Array({}, {12}).bytes);
  EXPECT_EQ(run("@f").status().code(), absl::StatusCode::kUnimplemented);
}

}  // namespace
}  // namespace tileproof::replay
