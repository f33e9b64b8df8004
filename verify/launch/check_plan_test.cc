// What CheckPlan must refuse by itself. `check` also holds each kernel to
// CheckKernel, which would hide that.

#include "verify/launch/check_plan.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "verify/launch/plan_function.h"
#include "verify/launch/static_tiles.h"

namespace tileproof {
namespace {

using ::mlir::func::FuncOp;
using Edits = std::vector<std::pair<std::string_view, std::string_view>>;

constexpr std::string_view kSource = R"(
func.func @f(%a: memref<8x8xf32>, %c: memref<8x8xf32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.matmul_transpose_b ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%c : memref<8x8xf32>)
    tp.commit {}
  }
  return
})";

constexpr std::string_view kTarget = R"(
#all = #tpk.layout<lane(d1, 8), lane(d0, 8), subgroup(copy, 2)>
!index = tensor<8x8xi32, #all>
!tile = tensor<8x8xf32, #all>
func.func private @k(%a: memref<?xf32>, %c: memref<?xf32>, %spare: memref<?xf32>)
    attributes {tpk.workgroup_size = array<i64: 128, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %down = tpk.range : tensor<8x1xi32, #all>
  %across = tpk.range : tensor<1x8xi32, #all>
  %i = tpk.broadcast %down : tensor<8x1xi32, #all> to !index
  %j = tpk.broadcast %across : tensor<1x8xi32, #all> to !index
  %eights = arith.constant dense<8> : !index
  %row = arith.muli %i, %eights : !index
  %at = arith.addi %row, %j : !index
  %x = tpk.buffer_load %a[%c0 + %at] : memref<?xf32>, !tile
  %old = tpk.buffer_load %c[%c0 + %at] : memref<?xf32>, !tile
  %new = tpk.mma %x, %x, %old : !tile, !tile, !tile
  // Here.
  tpk.buffer_store %new, %c[%c0 + %at] : memref<?xf32>, !tile
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [8, 8], type = "f32", written = false},
                 {kind = "memref", sizes = [8, 8], type = "f32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [128, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]},
                     {kind = "pointer", value = ["address", 0]}]}]}}]}} {
  return
})";

class CheckPlanTest : public testing::Test {
 protected:
  Verdict Check(const Edits& edits) {
    const auto source = ParseModule(kSource, *context_).value();
    const auto target =
        ParseModule(absl::StrReplaceAll(kTarget, edits), *context_).value();
    return CheckPlan(source.get().lookupSymbol<FuncOp>("f"),
                     ReadPlan(target.get().lookupSymbol<FuncOp>("f")).value(),
                     *target, Allowances::All(), absl::InfiniteFuture());
  }

  bool IsProved(const Edits& edits) {
    return std::holds_alternative<Proved>(Check(edits));
  }

  bool IsProvedWith(std::string_view op) {
    return IsProved({{"// Here.", op}});
  }

  // Whether the last value of `ops` is known at compile time.
  bool IsStatic(std::string_view ops) {
    const auto module =
        ParseModule(absl::StrCat("!t = tensor<2xi32>\n"
                                 "%x = arith.constant dense<1> : !t\n",
                                 ops),
                    *context_)
            .value();
    return launch::StaticTiles().Evaluate(
               module.get().getBody()->back().getResult(0)) != nullptr;
  }

  std::unique_ptr<mlir::MLIRContext> context_ = MakeContext();
};

TEST_F(CheckPlanTest, AMatrixProductNamesItsAllowances) {
  EXPECT_THAT(std::get<Proved>(Check({})).used.Names(),
              testing::ElementsAre("reassoc", "nsz", "contract"));
}

TEST_F(CheckPlanTest, ACopyOfAnUpdatedElementStaysInItsThread) {
  EXPECT_TRUE(IsProvedWith("%y = tpk.mma %x, %x, %old : !tile, !tile, !tile"));
  EXPECT_FALSE(IsProvedWith("%y = tpk.mma %old, %x, %x : !tile, !tile, !tile"));
}

TEST_F(CheckPlanTest, EachValueHasAKernelsType) {
  EXPECT_TRUE(IsProvedWith("%y = arith.constant dense<1> : tensor<2xi8>"));
  for (std::string_view op : {
           "%y = arith.constant dense<1> : tensor<0xi8>",
           "%y = arith.constant dense<1> : tensor<1x1x1x1x1x1x1x1x1xi8>",
           "%y = arith.constant dense<1> : vector<2xi8>",
           "%y = arith.constant 1 : index",
           "%y = arith.constant 1.0 : f4E2M1FN",
       }) {
    EXPECT_FALSE(IsProvedWith(op)) << op;
  }
  EXPECT_FALSE(
      IsProved({{"%spare: memref<?xf32>", "%spare: memref<?xvector<1xf32>>"}}));
}

TEST_F(CheckPlanTest, CodeThatIsNeverReachedStoresNothing) {
  EXPECT_FALSE(IsProvedWith("return ^never:"));
}

TEST_F(CheckPlanTest, AnAddressMakesNoPromise) {
  const auto adds = [&](std::string_view flags) {
    return IsProvedWith(absl::StrCat(
        "%zeros = tpk.splat %c0 : !index "
        "%below = arith.subi %zeros, %j ",
        flags,
        " : !index "
        "%back = arith.addi %below, %j : !index "
        "%y = tpk.buffer_load %spare[%c0 + %back] : memref<?xf32>, !tile"));
  };
  EXPECT_TRUE(adds(""));
  EXPECT_FALSE(adds("overflow<nuw>"));
}

TEST_F(CheckPlanTest, OnlyPlainArithmeticOnI32IsStatic) {
  EXPECT_TRUE(IsStatic("%y = arith.shli %x, %x : !t"));
  for (std::string_view ops : {
           "%far = arith.constant dense<32> : !t %y = arith.shli %x, %far : !t",
           "%y = arith.addi %x, %x overflow<nsw> : !t",
           "%y = arith.constant dense<[1, 2]> : !t",
           "%y = arith.constant dense<1> : tensor<2xi64>",
           "%y = math.absi %x : !t",
           "%y:2 = arith.mului_extended %x, %x : !t",
       }) {
    EXPECT_FALSE(IsStatic(ops)) << ops;
  }
}

}  // namespace
}  // namespace tileproof
