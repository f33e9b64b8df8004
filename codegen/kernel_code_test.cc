// What the emitted kernels look like.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "codegen/amdgpu/code_object.h"
#include "codegen/einsum.h"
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

std::string_view InnerLoop(std::string_view assembly) {
  assembly.remove_prefix(assembly.find("Inner Loop Header"));
  return assembly.substr(0, assembly.find("s_cbranch"));
}

// Waits depend on the order of instructions alone, and are left out.
Counts Count(std::string_view assembly, std::string_view prefix = "") {
  Counts counts;
  for (std::string_view line : absl::StrSplit(assembly, "\n\t")) {
    const std::string opcode(line.substr(0, line.find_first_of(" \n")));
    if (opcode.starts_with(prefix) && opcode != "s_waitcnt" &&
        opcode != "s_nop") {
      ++counts[opcode];
    }
  }
  return counts;
}

TEST(AlignedKernel, LoopsWithWideLoadsAndNoAddressArithmeticInTheLanes) {
  const Emitted emitted =
      Emit({.subscripts = {"ac", "bc", "ab"}, .extents = {4096, 4096, 4096}});
  const std::string_view loop = InnerLoop(emitted.listings[0].text);
  EXPECT_THAT(Count(loop, "buffer_"),
              ElementsAre(Pair("buffer_load_dwordx4", 8)));
  EXPECT_THAT(Count(loop, "ds_"),
              ElementsAre(Pair("ds_read_b128", 16), Pair("ds_write_b128", 8)));
  EXPECT_THAT(Count(loop, "v_"),
              ElementsAre(Pair("v_mfma_f32_16x16x16_f16", 64)));
}

TEST(AlignedKernel, TakesTheWidthThatTheSizesAllow) {
  // Rows of 12 halves allow 8 bytes, and rows of 330 allow 4.
  const Emitted emitted = Emit(
      {.extents = {457, 330, 12}, .filled = true, .output = ElementType::kF16});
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
          *amdgpu::EmitAssembly(kernel, **tpk::FindTarget("gfx942"));
      EXPECT_EQ(Count(listing.text, "buffer_"), Count(before, "buffer_"));
      EXPECT_EQ(Count(InnerLoop(listing.text)), Count(InnerLoop(before)));
    }
  }
}

TEST(Packages, AreTheSameOnEveryRun) {
  const Einsum einsum = {.extents = {40, 24, 72}};
  EXPECT_TRUE(Emit(einsum).package == Emit(einsum).package);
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
