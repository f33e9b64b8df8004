#include "codegen/pipeline.h"

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "ir/tp_ops.h"
#include "support/file.h"

namespace tileproof {
namespace {

namespace fs = ::std::filesystem;
using ::testing::Contains;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view kConvolution = R"(
func.func @f(%x: tensor<2x9x9x70xf16>, %w: tensor<1x1x70x20xf16>, %y: tensor<2x9x9x20xf32>) -> tensor<2x9x9x20xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<2x9x9x70xf16>, tensor<1x1x70x20xf16>) outs(%y : tensor<2x9x9x20xf32>) -> tensor<2x9x9x20xf32>
  return %r : tensor<2x9x9x20xf32>
})";

class PipelineTest : public testing::Test {
 protected:
  absl::StatusOr<Compilation> CompileText(std::string_view text) {
    const auto module = ParseModule(text, *context_, "in");
    CHECK(module.ok()) << module.status();
    return Compile(**module, options_);
  }

  Compilation MustCompile(std::string_view text) {
    absl::StatusOr<Compilation> compilation = CompileText(text);
    CHECK(compilation.ok()) << compilation.status();
    return *std::move(compilation);
  }

  // Runs `step` after the last of the real rewrites.
  void Inject(mlir::LogicalResult (*step)(mlir::func::FuncOp)) {
    rewrites_.assign(Rewrites().begin(), Rewrites().end());
    rewrites_.push_back({rewrites_.back().name, "", step});
    options_.rewrites = rewrites_;
  }

  std::unique_ptr<mlir::MLIRContext> context_ = MakeContext();
  std::vector<Rewrite> rewrites_;
  CompileOptions options_;
};

// The proved steps of a package, each with the allowances that it used.
std::vector<std::string> ProvedSteps(const Package& package) {
  std::vector<std::string> steps;
  for (const Package::Step& step : package.steps) {
    if (!step.proved) continue;
    steps.push_back(step.name);
    for (const std::string& allowance : step.allowances) {
      absl::StrAppend(&steps.back(), " ", allowance);
    }
  }
  return steps;
}

TEST_F(PipelineTest, ProvesEachStepThatChangesTheProgram) {
  const Compilation compiled = MustCompile(kConvolution);
  ASSERT_TRUE(compiled.package);
  EXPECT_THAT(ProvedSteps(*compiled.package),
              IsSupersetOf({"tp-fold-unit-kernel-loops",
                            "tp-collapse-to-matmul", "tp-distribute",
                            "tp-tile-inner-levels", "tp-outline-dispatches"}));
  EXPECT_THAT(ProvedSteps(*compiled.package),
              Not(Contains("tp-squeeze-unit-batch")));
  for (const Step& step : compiled.steps) {
    if (step.name == "tp-squeeze-unit-batch") EXPECT_FALSE(step.changed);
    // No step is on record as proved without a proof.
    EXPECT_EQ(step.verdict.has_value(),
              testing::Value(ProvedSteps(*compiled.package),
                             Contains(StartsWith(step.name))))
        << step.name;
  }
}

TEST_F(PipelineTest, ReassociatesOnlyInTheStepThatSwapsReductions) {
  const Compilation compiled = MustCompile(R"(
    func.func @f(%a: tensor<3x16x64xf16>, %b: tensor<3x64x16xf16>, %c: tensor<16x16xf32>) -> tensor<16x16xf32> {
      %r = linalg.batch_reduce_matmul {lowering_config = #tp.lowering_config<tile_sizes = [[0, 16, 16, 0], [1, 0, 0, 32]], tile_interchange = [[0, 1, 2, 3], [3, 0, 1, 2]]>}
          ins(%a, %b : tensor<3x16x64xf16>, tensor<3x64x16xf16>) outs(%c : tensor<16x16xf32>) -> tensor<16x16xf32>
      return %r : tensor<16x16xf32>
    })");
  ASSERT_TRUE(compiled.package);
  EXPECT_THAT(ProvedSteps(*compiled.package),
              IsSupersetOf({"tp-distribute", "tp-tile-inner-levels reassoc",
                            "tp-outline-dispatches"}));
}

TEST_F(PipelineTest, AWrongStepYieldsNoPackage) {
  Inject([](mlir::func::FuncOp function) {
    function.walk([](tp::CountsOp counts) {
      const mlir::Value x = counts.getX();
      counts.getXMutable().set(counts.getY());
      counts.getYMutable().set(x);
    });
    return mlir::success();
  });
  const Compilation compiled = MustCompile(kConvolution);
  EXPECT_FALSE(compiled.package);
  ASSERT_EQ(compiled.steps.size(), rewrites_.size());
  EXPECT_TRUE(std::holds_alternative<Refuted>(*compiled.steps.back().verdict));
}

TEST_F(PipelineTest, AnUndecidedStepYieldsNoPackage) {
  Inject([](mlir::func::FuncOp function) {
    function.setName("renamed");
    return mlir::success();
  });
  const Compilation compiled = MustCompile(kConvolution);
  EXPECT_FALSE(compiled.package);
  EXPECT_TRUE(std::holds_alternative<Unknown>(*compiled.steps.back().verdict));
}

TEST_F(PipelineTest, NamesWhatItCannotCompile) {
  const auto compiled = CompileText(R"(
    func.func @f(%a: tensor<4xf32>, %v: f32, %i: index) -> tensor<4xf32> {
      %r = tensor.insert %v into %a[%i] : tensor<4xf32>
      return %r : tensor<4xf32>
    })");
  EXPECT_THAT(compiled.status().message(),
              StartsWith("in:3:12: error: 'tensor.insert' op"));
}

TEST_F(PipelineTest, TakesTheLeastIntegerInAFormula) {
  const auto compiled = CompileText(R"(
    #same = affine_map<(i) -> (i)>
    func.func @f(%a: tensor<4xi64>, %n: index) -> tensor<4xi64> {
      %least = arith.constant -9223372036854775808 : index
      %difference = arith.subi %least, %n : index
      %r = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%a : tensor<4xi64>) {
      ^bb0(%x: i64):
        %y = arith.index_cast %difference : index to i64
        %z = arith.xori %x, %y : i64
        linalg.yield %z : i64
      } -> tensor<4xi64>
      return %r : tensor<4xi64>
    })");
  EXPECT_TRUE(compiled.ok()) << compiled.status();
}

TEST_F(PipelineTest, DumpsEachStepInPlaceOfAnEarlierDump) {
  options_.dump_dir = testing::TempDir() + "/dump";
  const fs::path steps = options_.dump_dir + "/builtin_module_no-symbol-name";
  fs::create_directories(steps);
  ASSERT_TRUE(WriteFile(steps / "99_stale.mlir", "").ok());
  ASSERT_TRUE(MustCompile(kConvolution).package);

  std::set<std::string> names;
  for (const auto& file : fs::recursive_directory_iterator(options_.dump_dir)) {
    names.insert(file.path().filename());
  }
  EXPECT_THAT(names, Contains("0_input.mlir"));
  const auto distributed = llvm::find_if(names, [](const std::string& name) {
    return name.ends_with("_tp-distribute.mlir");
  });
  ASSERT_NE(distributed, names.end());
  EXPECT_THAT(names, Contains(EndsWith(".s")));
  EXPECT_THAT(names, Not(Contains("99_stale.mlir")));
  const auto text = ReadFile(steps / *distributed, kMaxInputBytes);
  ASSERT_TRUE(text.ok());
  EXPECT_THAT(*text, StartsWith("// -----// IR Dump After "));
  EXPECT_THAT(*text, HasSubstr("scf.forall"));
  EXPECT_TRUE(ParseModule(*text, *context_).ok());
}

}  // namespace
}  // namespace tileproof
