// What the emitted kernels look like.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "codegen/machine_code.h"
#include "codegen/tests/einsum.h"
#include "codegen/tests/kernel_figures.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "ir/kernel/axis_info.h"

namespace tileproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;
using Counts = std::map<std::string, int>;

Emitted Emit(const Einsum& einsum) {
  absl::StatusOr<Emitted> emitted = EmitText(einsum.Mlir(), {.dump = true});
  CHECK_OK(emitted.status());
  CHECK(emitted->package);
  return *std::move(emitted);
}

// Waits depend on the order of instructions alone, and are left out.
bool IsWait(std::string_view opcode) {
  return opcode == "s_waitcnt" || opcode == "s_nop";
}

Counts Count(std::string_view assembly, std::string_view prefix = "") {
  Counts counts;
  for (std::string_view line : absl::StrSplit(assembly, "\n\t")) {
    const std::string opcode(line.substr(0, line.find_first_of(" \n")));
    if (opcode.starts_with(prefix) && !IsWait(opcode)) {
      ++counts[opcode];
    }
  }
  return counts;
}

size_t Work(const std::vector<std::string>& opcodes) {
  return llvm::count_if(
      opcodes, [](const std::string& opcode) { return !IsWait(opcode); });
}

KernelFigures Default(const std::string& b, std::vector<int64_t> extents,
                      bool dynamic = false) {
  return FiguresOf({.subscripts = {"ac", b, "ab"},
                    .extents = std::move(extents),
                    .workgroup_size = "",
                    .dynamic = dynamic,
                    .filled = true,
                    .output = ElementType::kF16});
}

void ExpectLean(const KernelFigures& loop) {
  EXPECT_EQ(loop.matrix, 128);
  EXPECT_LE(loop.vector_alu + loop.scalar_alu, 9);
  EXPECT_THAT(loop.global_loads, ElementsAre(Pair("buffer_load_dwordx4", 8)));
  EXPECT_LT(loop.longest_matrix_run, loop.matrix / 2);
  EXPECT_EQ(loop.spills, 0);
  EXPECT_EQ(loop.bank_conflicts, 0U);
}

// The limits on shared memory are the counts of Triton 3.6 for the same tile.
TEST(LargeMatmul, HasALeanLoopByDefault) {
  const KernelFigures transposed = Default("bc", {4096, 4096, 256});
  ExpectLean(transposed);
  EXPECT_EQ(transposed.permutes, 0);
  EXPECT_LE(transposed.shared_reads + transposed.shared_writes, 32);

  const KernelFigures row_major = Default("cb", {4096, 4096, 256});
  ExpectLean(row_major);
  EXPECT_LE(row_major.permutes, 16);
  EXPECT_LE(row_major.shared_reads + row_major.shared_writes, 40);
}

TEST(LargeMatmul, KeepsAnEpilogueWithAResidualInRegisters) {
  const auto emitted = EmitText(R"(
!h = tensor<4096x4096xf16>
!s = tensor<4096x4096xf32>
func.func @f(%a: !h, %c: !s, %residual: !s) -> !s {
  %sums = linalg.matmul ins(%a, %a : !h, !h) outs(%c : !s) -> !s
  %r = arith.addf %sums, %residual : !s
  return %r : !s
})",
                                {.dump = true});
  ASSERT_TRUE(emitted.ok()) << emitted.status();
  EXPECT_THAT(emitted->listings.at(0).text,
              HasSubstr(".private_segment_fixed_size: 0"));
}

// Triton's masked kernel has 145 for 8 matrix instructions.
TEST(RaggedMatmul, HasAtMostHalfOfTritonsArithmetic) {
  const KernelFigures loop = Default("cb", {131, 67, 99}, /*dynamic=*/true);
  ASSERT_GT(loop.matrix, 0);
  EXPECT_LE(loop.vector_alu + loop.permutes + loop.scalar_alu, 9 * loop.matrix);
  EXPECT_EQ(loop.spills, 0);
  EXPECT_EQ(loop.bank_conflicts, 0U);
}

TEST(AlignedKernel, TakesTheWidthThatTheSizesAllow) {
  // Rows of 12 halves allow 8 bytes, and rows of 330 allow 4.
  const Emitted emitted = Emit({.extents = {457, 330, 12},
                                .config = "tile_sizes = [[64, 64, 0]]",
                                .filled = true,
                                .output = ElementType::kF16});
  EXPECT_THAT(
      Count(emitted.listings[0].text, "buffer_"),
      ElementsAre(Pair("buffer_load_dword", 2), Pair("buffer_load_dwordx2", 1),
                  Pair("buffer_store_dword", 8)));
}

TEST(Kernels, KeepTheLargestTilesInRegisters) {
  for (const char* threads : {"256, 1, 1", "1024, 1, 1"}) {
    const Emitted emitted =
        Emit({.extents = {1, 1, 1},
              .config = "tile_sizes = [[256, 256, 0], [0, 0, 64]]",
              .workgroup_size = threads,
              .dynamic = true});
    for (const Listing& listing : emitted.listings) {
      EXPECT_THAT(listing.text, HasSubstr(".private_segment_fixed_size: 0"));
    }
  }
}

// The last reads of the inner loop are unused, so nothing else waits for them.
TEST(Kernels, FinishTheirSharedAccessesBeforeEachBarrier) {
  const Einsum nested = {.subscripts = {"acde", "cdeb", "ab"},
                         .extents = {1, 1, 1, 1, 1},
                         .dynamic = true,
                         .input = ElementType::kF32};
  const Emitted emitted =
      EmitText(nested.Mlir(), {.target = "gfx90a", .dump = true}).value();
  for (const Listing& listing : emitted.listings) {
    const llvm::StringRef text = listing.text;
    EXPECT_GT(text.count("\ts_barrier"), 0U);
    EXPECT_EQ(text.count("lgkmcnt(0)\n\ts_barrier"), text.count("\ts_barrier"));
  }
}

TEST(Refinement, NarrowsNoAccessAndAddsNothingToTheLoop) {
  for (const Einsum& einsum : {Einsum{.extents = {512, 512, 512}},
                               Einsum{.extents = {1, 1, 1},
                                      .dynamic = true,
                                      .output = ElementType::kF16}}) {
    const Emitted refined = Emit(einsum);
    const auto context = MakeContext();
    const auto whole = ParseModule(refined.steps[0].ir, *context);
    ASSERT_TRUE(whole.ok()) << whole.status();
    EXPECT_THAT(refined.steps[1].ir, HasSubstr("tpk.join"));
    for (auto [listing, kernel] : llvm::zip_first(
             refined.listings, whole->get().getOps<mlir::func::FuncOp>())) {
      tpk::DeclareFacts(kernel);
      const std::string before =
          *EmitAssembly(kernel, **tpk::FindTarget("gfx942"));
      EXPECT_EQ(Count(listing.text, "buffer_"), Count(before, "buffer_"));
      EXPECT_EQ(Work(MainLoopOf(listing.text)), Work(MainLoopOf(before)));
    }
  }
}

TEST(Packages, AreTheSameOnEveryRun) {
  const Einsum einsum = {.extents = {40, 24, 72}};
  EXPECT_TRUE(Emit(einsum).package == Emit(einsum).package);
}

TEST(Steps, NameWhatTheyApproximate) {
  const auto emitted = EmitText(R"(
    func.func @f(%x: tensor<64xf32>) -> tensor<64xf32> {
      %init = tensor.empty() : tensor<64xf32>
      %e = linalg.exp ins(%x : tensor<64xf32>) outs(%init : tensor<64xf32>) -> tensor<64xf32>
      %r = linalg.sqrt ins(%e : tensor<64xf32>) outs(%init : tensor<64xf32>) -> tensor<64xf32>
      return %r : tensor<64xf32>
    })");
  ASSERT_TRUE(emitted.ok()) << emitted.status();
  EXPECT_THAT(emitted->steps.back().approximations,
              ElementsAre("math.exp to 2 ulp"));
}

TEST(Steps, SayWhatIsProvedAndWhatTheResultNeeds) {
  const std::vector<EmitStep> steps =
      Emit({.extents = {64, 64, 64}, .output = ElementType::kF16}).steps;
  ASSERT_EQ(steps.size(), 4U);
  EXPECT_TRUE(std::holds_alternative<Proved>(steps[0].verdict.value()));
  EXPECT_EQ(steps[0].allowances, Allowances::All());
  EXPECT_TRUE(std::holds_alternative<Proved>(steps[1].verdict.value()));
  EXPECT_TRUE(std::holds_alternative<Proved>(steps[2].verdict.value()));
  EXPECT_FALSE(steps[3].verdict);
}

}  // namespace
}  // namespace tileproof
