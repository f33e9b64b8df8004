#include "verify/kernel/check_issues.h"

#include <string>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "mlir/Support/DebugStringHelper.h"

namespace tileproof {
namespace {

using ::testing::HasSubstr;
using ::testing::Optional;
using tpk::Layout;
using enum tpk::Level;

class Issues : public testing::Test {
 protected:
  Issues() { context_->loadDialect<tpk::TpkDialect>(); }

  template <typename Op>
  Op Parse(const std::string& text) {
    auto module = ParseModule(text, *context_);
    CHECK_OK(module.status());
    module_ = *std::move(module);
    Op found;
    module_->walk([&](Op op) { found = op; });
    return found;
  }

  std::string Tile(const Layout& layout, std::string_view element) {
    return absl::Substitute(
        "tensor<$0x$1x$2, $3>", layout.Extent(0), layout.Extent(1), element,
        mlir::debugString(tpk::LayoutAttr::get(context_.get(), layout)));
  }

  tpk::MmaOp Mma(const tpk::MmaLayouts& layouts,
                 std::string_view input = "f16") {
    return Parse<tpk::MmaOp>(absl::Substitute(
        R"(func.func @f(%a: $0, %b: $1, %c: $2) {
             %d = tpk.mma %a, %b, %c : $0, $1, $2
             return
           })",
        Tile(layouts.lhs, input), Tile(layouts.rhs, input),
        Tile(layouts.accumulator, input == "i8" ? "i32" : "f32")));
  }

  // Each thread holds 8 neighbours along dimension 1, in two rows.
  tpk::AccessOpInterface Load(int aligned, int contiguity, int divisibility,
                              int mask_constancy) {
    const Layout layout = Layout(kRegister, 1, 8) * Layout(kLane, 1, 64) *
                          Layout(kRegister, 0, 2);
    return Parse<tpk::AccessOpInterface>(absl::Substitute(
        R"(func.func @f(%buffer: memref<?xf16> {tpk.multiple_of = $0}, %base: i32, %at: $1)
               attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
             %x = tpk.buffer_load %buffer[%base + %at]
                 {facts = #tpk.facts<contiguity = [1, $3], divisibility = [1, $4],
                                     constancy = [1, 1], mask_constancy = [1, $5]>}
                 : memref<?xf16>, $2
             return
           })",
        aligned, Tile(layout, "i32"), Tile(layout, "f16"), contiguity,
        divisibility, mask_constancy));
  }

  // "proved", or the witness.
  static std::string Judge(mlir::Operation* op, const tpk::Target& target) {
    const Verdict verdict = CheckIssues(op, target);
    if (const auto* refuted = std::get_if<Refuted>(&verdict)) {
      return std::get<BrokenObligation>(refuted->witness).what;
    }
    return std::holds_alternative<Proved>(verdict) ? "proved" : "unknown";
  }

  const tpk::Target& gfx942_ = **tpk::FindTarget("gfx942");
  const tpk::MatrixInstruction& mfma_ = *gfx942_.InstructionFor("f16");
  const tpk::MmaLayouts right_ = gfx942_.TileMma(mfma_, {2, 2}, {64, 64, 64});
  std::unique_ptr<mlir::MLIRContext> context_ = MakeContext();
  mlir::OwningOpRef<mlir::ModuleOp> module_;
};

TEST_F(Issues, OfEveryInstructionAreProved) {
  for (const tpk::Target& target : tpk::Targets()) {
    for (const auto& instruction : target.matrix_instructions) {
      const auto layouts = target.TileMma(instruction, {3, 2}, {96, 64, 96});
      EXPECT_EQ(Judge(Mma(layouts, instruction.input_type), target), "proved")
          << instruction.intrinsic;
    }
  }
}

TEST_F(Issues, OfATransposedFragmentAreRefuted) {
  tpk::MmaLayouts layouts = mfma_.layouts;
  layouts.lhs =
      Layout(kRegister, 1, 4) * Layout(kLane, 1, 4) * Layout(kLane, 0, 16);
  EXPECT_THAT(Judge(Mma(layouts), gfx942_),
              HasSubstr("does not find whole rows and columns of lhs"));

  layouts = mfma_.layouts;
  layouts.accumulator =
      Layout(kRegister, 1, 4) * Layout(kLane, 0, 16) * Layout(kLane, 1, 4);
  EXPECT_THAT(Judge(Mma(layouts), gfx942_), HasSubstr("0 times"));
  EXPECT_THAT(FindFault(Mma(layouts), mfma_,
                        {{{0, 1, 2, 3}, {0, 1, 2, 3}, {0, 1, 2, 3}}}),
              Optional(HasSubstr("whole rows and columns of the accumulator")));
}

TEST_F(Issues, OfOperandsThatPermuteKDifferentlyAreRefuted) {
  tpk::MmaLayouts layouts = gfx942_.TileMma(mfma_, {1, 1}, {16, 16, 32});
  layouts.rhs = mfma_.layouts.rhs.RepeatedTo({16, 32});
  EXPECT_EQ(Judge(Mma(layouts), gfx942_),
            "instruction 0 multiplies k = 8 of lhs by k = 4 of rhs");
  layouts.lhs = layouts.rhs;
  EXPECT_EQ(Judge(Mma(layouts), gfx942_), "proved");
}

TEST_F(Issues, OfOperandsInOtherSubgroupsAreRefuted) {
  tpk::MmaLayouts layouts = right_;
  std::swap(layouts.lhs, layouts.rhs);
  EXPECT_THAT(Judge(Mma(layouts), gfx942_),
              HasSubstr("subgroup 1 holds element [16, 0], but not all"));
}

TEST_F(Issues, OfOneOperandThatLiesElsewhereAreRefuted) {
  const Layout copies(kSubgroup, Layout::kCopy, 2);
  for (const auto operand : {&tpk::MmaLayouts::lhs, &tpk::MmaLayouts::rhs}) {
    tpk::MmaLayouts layouts = right_;
    const auto fault = [&] {
      return FindFault(Mma(layouts), mfma_, {}).value_or("none");
    };
    layouts.*operand = right_.*operand * copies;
    EXPECT_THAT(fault(), HasSubstr("different numbers of subgroups"));
    layouts.*operand =
        (mfma_.layouts.*operand).RepeatedTo({64, 64}) * copies * copies;
    EXPECT_THAT(fault(), HasSubstr("but not all of its factors"));
  }
}

TEST_F(Issues, NameRegistersAndLanesThatTheHardwareHas) {
  const tpk::RegisterList all = {0, 1, 2, 3};
  const auto fault = [&](const tpk::MmaLayouts& layouts,
                         const tpk::RegisterList& lhs) {
    return FindFault(Mma(layouts), mfma_, {{lhs, all, all}}).value_or("none");
  };
  tpk::MmaLayouts layouts = mfma_.layouts;
  EXPECT_EQ(fault(layouts, all), "none");
  for (const tpk::RegisterList& lhs : std::vector<tpk::RegisterList>{
           {0, 1, 2, 3, 0}, {0, 1, 2, 1 << 30}, {0, 1, 2, -(1 << 30)}}) {
    EXPECT_THAT(fault(layouts, lhs), HasSubstr("rows and columns of lhs"));
  }
  layouts.lhs = layouts.lhs * Layout(kLane, Layout::kCopy, 2);
  EXPECT_THAT(fault(layouts, all), HasSubstr("rows and columns of lhs"));
}

TEST_F(Issues, OfATileWithoutALayoutAreNotProved) {
  EXPECT_THAT(FindFault(Parse<tpk::MmaOp>(absl::Substitute(
                            R"(func.func @f(%a: $0, %c: $1) {
                                 %d = tpk.mma %a, %a, %c : $0, $0, $1
                                 return
                               })",
                            "tensor<16x16xf16>", "tensor<16x16xf32>")),
                        mfma_, {}),
              Optional(HasSubstr("does not fill a layout")));
  EXPECT_EQ(
      Judge(Parse<tpk::SharedLoadOp>(R"(func.func @f(%at: tensor<64xi32>) {
                    %s = tpk.shared_buffer at 0 : memref<64xf16>
                    %x = tpk.shared_load %s[%at] : memref<64xf16>, tensor<64xf16>
                    return
                  })"),
            gfx942_),
      "unknown");
}

TEST_F(Issues, OfSharedMemoryAreVectorsThatExistInEveryThread) {
  const auto fault = [&](const Layout& layout, int width, int address = 0,
                         bool has_facts = true) {
    const int64_t size = layout.Extent(1);
    const std::string facts = absl::Substitute(
        "{facts = #tpk.facts<contiguity = [1, $0], divisibility = [1, $0], "
        "constancy = [1, 1], mask_constancy = [1, $0]>}",
        size & -size);
    const auto load = Parse<tpk::AccessOpInterface>(absl::Substitute(
        R"(func.func @f(%at: $0) {
             %s = tpk.shared_buffer at $1 : memref<4096xf16>
             %x = tpk.shared_load %s[%at] $2 : memref<4096xf16>, $3
             return
           })",
        Tile(layout, "i32"), address, has_facts ? facts : "",
        Tile(layout, "f16")));
    return FindFault(load, gfx942_, {llvm::to_vector_of<int>(llvm::seq(width))})
        .value_or("none");
  };
  const auto run = [](int registers) {
    return Layout(kRegister, 1, registers);
  };
  const Layout lanes(kLane, 1, 64);
  EXPECT_EQ(fault(run(8) * lanes, 8), "none");
  EXPECT_THAT(fault(run(16) * lanes, 16), HasSubstr("no instruction has"));
  EXPECT_THAT(fault(run(3) * lanes, 3), HasSubstr("no instruction has"));
  EXPECT_THAT(fault(run(8) * lanes, 8, 8), HasSubstr("less aligned"));
  EXPECT_THAT(fault(run(8) * lanes, 8, 0, false), HasSubstr("no facts"));
  EXPECT_THAT(fault(run(3) * lanes, 2), HasSubstr("straddle"));
  EXPECT_THAT(fault(run(3) * Layout(kSubgroup, 1, 2), 2),
              HasSubstr("straddle"));
  EXPECT_THAT(fault(run(8) * lanes, 0), HasSubstr("moves no register"));
  EXPECT_THAT(fault(run(2) * lanes, 4), HasSubstr("moves no register"));
}

TEST_F(Issues, ThatAreDroppedRepeatedOrMixedUpAreRefuted) {
  const tpk::MmaOp mma = Mma(right_);
  const auto right = IssuesOf(mma, mfma_);
  ASSERT_EQ(FindFault(mma, mfma_, right), std::nullopt);
  auto fault_after = [&](auto change) {
    auto issues = right;
    change(issues);
    return FindFault(mma, mfma_, issues).value_or("none");
  };
  EXPECT_THAT(fault_after([](auto& all) { all.pop_back(); }),
              HasSubstr(" 0 times"));
  EXPECT_THAT(fault_after([](auto& all) { all.push_back(all[0]); }),
              HasSubstr("[0, 0] gets its product of k = 0 2 times"));
  EXPECT_THAT(fault_after([](auto& all) { std::swap(all[0].lhs, all[2].lhs); }),
              HasSubstr("adds row 32 of lhs to row 0"));
  EXPECT_THAT(fault_after([](auto& all) { std::swap(all[0].rhs, all[1].rhs); }),
              HasSubstr("adds row 32 of rhs to column 0"));
}

TEST_F(Issues, OfAnAccessAreAsWideAsItsFactsAndNoWider) {
  const auto eights = IssuesOf(Load(16, 8, 8, 8), gfx942_);
  ASSERT_EQ(eights.size(), 2U);
  EXPECT_EQ(FindFault(Load(16, 8, 8, 8), gfx942_, eights), std::nullopt);
  auto expect_too_wide = [&](tpk::AccessOpInterface load, const char* cause) {
    EXPECT_EQ(IssuesOf(load, gfx942_).size(), 4U);
    EXPECT_EQ(Judge(load, gfx942_), "proved");
    EXPECT_THAT(FindFault(load, gfx942_, eights), Optional(HasSubstr(cause)));
  };
  expect_too_wide(Load(8, 8, 8, 8), "its buffer may be less aligned");
  expect_too_wide(Load(16, 4, 8, 8), "contiguity along dimension 1 is 4");
  expect_too_wide(Load(16, 8, 4, 8), "divisibility along dimension 1 is 4");
  expect_too_wide(Load(16, 8, 8, 4), "mask_constancy along dimension 1 is 4");
}

TEST_F(Issues, OfAnAccessMoveEachAlignedRunOnce) {
  auto fault = [&](const std::vector<tpk::RegisterList>& issues) {
    return FindFault(Load(16, 8, 8, 8), gfx942_, issues).value_or("none");
  };
  EXPECT_THAT(fault({{0, 8}}), HasSubstr("contiguity along dimension 0"));
  EXPECT_THAT(fault({{1, 0}}), HasSubstr("not neighbours"));
  EXPECT_THAT(fault({{1, 2}}), HasSubstr("straddle"));
  EXPECT_THAT(fault({{0, 1}, {0}}), HasSubstr("register 0 2 times"));
  EXPECT_THAT(fault({{0, 1}}), HasSubstr("register 2 0 times"));
}

// Two subgroups load 16 rows each of a tile of f16, by one matrix load.
class MatrixLoads : public Issues {
 protected:
  tpk::SharedLoadOp Load(const Layout& rows, int fast = 1, int run = 8) {
    const std::string along =
        absl::StrCat(fast == 1 ? "[1, " : "[", run, fast == 1 ? "]" : ", 1]");
    return Parse<tpk::SharedLoadOp>(absl::Substitute(
        R"(func.func @f(%at: $0) {
             %s = tpk.shared_buffer at 0 : memref<512x$3>
             %x = tpk.shared_load %s[%at]
                 {facts = #tpk.facts<contiguity = $2, divisibility = $2,
                                     constancy = [1, 1], mask_constancy = $2>}
                 : memref<512x$3>, $1 via $0
             return
           })",
        Tile(rows, "i32"), Tile(fragments_, element_), along, element_));
  }

  const tpk::Target& sm90_ = **tpk::FindTarget("sm_90");
  const Layout below_ = Layout(kSubgroup, 0, 2);
  std::string element_ = "f16";
  Layout fragments_ = sm90_.InstructionFor("f16")->layouts.lhs * below_;
  const Layout matrix_ = Layout(kRegister, 1, 8) * Layout(kLane, 0, 8);
  const Layout four_ = Layout(kLane, 0, 2) * Layout(kLane, 1, 2);
};

TEST_F(MatrixLoads, AreProvedPlainTransposedAndInPairs) {
  EXPECT_EQ(Judge(Load(matrix_ * four_ * below_), sm90_), "proved");
  const tpk::SharedLoadOp transposed =
      Load(matrix_.Transposed() * four_ * below_, 0);
  EXPECT_TRUE(MatrixLoadsOf(transposed, sm90_).transposes);
  EXPECT_EQ(Judge(transposed, sm90_), "proved");
  const tpk::SharedLoadOp pairs =
      Load(matrix_ * Layout(kLane, 0, 2) * Layout(kLane, Layout::kCopy, 2) *
           Layout(kRegister, 1, 2) * below_);
  EXPECT_EQ(MatrixLoadsOf(pairs, sm90_).results.size(), 2U);
  EXPECT_EQ(Judge(pairs, sm90_), "proved");
}

TEST_F(MatrixLoads, FromOtherRowsSubgroupsOrTargetsAreRefuted) {
  const Layout zigzag = Layout(kRegister, 1, 8) * Layout(kLane, 0, 4) *
                        Layout(kLane, 1, 2) * Layout(kLane, 0, 4);
  EXPECT_NE(Judge(Load(zigzag * below_), sm90_), "proved");
  EXPECT_NE(Judge(Load(matrix_ * below_ * four_), sm90_), "proved");
  EXPECT_NE(Judge(Load(matrix_ * four_ * below_, 1, 4), sm90_), "proved");
  EXPECT_THAT(Judge(Load(matrix_ * four_ * below_), gfx942_),
              HasSubstr("no instruction moves its elements"));
}

TEST_F(MatrixLoads, FillWholeMatricesInTheSameThreads) {
  const Layout rows = matrix_ * four_,
               fragment = sm90_.InstructionFor("f16")->layouts.lhs;
  const tpk::RegisterList all = {0, 1, 2, 3, 4, 5, 6, 7};
  const auto fault = [&](const Layout& offsets,
                         const std::vector<tpk::RegisterList>& results) {
    tpk::MatrixLoads loads;
    loads.results.assign(results.begin(), results.end());
    return FindFault(Load(offsets), std::vector(2, all), loads)
        .value_or("none");
  };
  const std::vector<tpk::RegisterList> halves = {{0, 1, 2, 3}, {4, 5, 6, 7}};
  EXPECT_THAT(fault(rows * below_, {all}), HasSubstr("no instruction moves"));
  EXPECT_THAT(fault(rows * below_, {{0, 1, 2}, {3, 4, 5, 6, 7}}),
              HasSubstr("that many matrices"));
  EXPECT_THAT(fault(rows * below_, {{0, 1, 2, 3, 4, 5}, {6, 7}}),
              HasSubstr("that many matrices"));
  const Layout more_lanes(kLane, Layout::kCopy, 2);
  for (const Layout& offsets :
       {rows * below_ * Layout(kSubgroup, Layout::kCopy, 2),
        rows * more_lanes * below_}) {
    EXPECT_THAT(fault(offsets, halves), HasSubstr("different subgroups"));
  }
  element_ = "i8";
  EXPECT_THAT(FindFault(Load(rows * below_), {all},
                        {.transposes = true, .results = {all}}),
              Optional(HasSubstr("no instruction moves")));
  fragments_ = fragment * more_lanes * below_;
  EXPECT_THAT(fault(rows * below_, halves), HasSubstr("different subgroups"));
}

TEST_F(MatrixLoads, ThatFillTheWrongRegistersAreRefuted) {
  const tpk::SharedLoadOp load = Load(matrix_ * four_ * below_);
  auto fault_after = [&](auto change) {
    auto rows = IssuesOf(load, sm90_);
    tpk::MatrixLoads loads = MatrixLoadsOf(load, sm90_);
    change(rows[0], loads);
    return FindFault(load, rows, loads).value_or("none");
  };
  EXPECT_EQ(fault_after([](auto&, auto&) {}), "none");
  EXPECT_EQ(fault_after([](auto&, auto& loads) { loads.transposes = true; }),
            "lane 0 receives element [1, 0] in place of [0, 1]");
  EXPECT_EQ(fault_after([](auto&, auto& loads) {
              std::swap(loads.results[0][2], loads.results[0][4]);
            }),
            "lane 0 receives element [8, 0] in place of [0, 8]");
  EXPECT_THAT(
      fault_after([](auto&, auto& loads) { loads.results[0].resize(4); }),
      HasSubstr("register 4 0 times"));
  EXPECT_THAT(fault_after([](auto& row, auto&) { row.resize(4); }),
              HasSubstr("not known to be 16 aligned bytes"));
}

}  // namespace
}  // namespace tileproof
