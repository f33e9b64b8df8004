// Compiles for sm_90 with every proof, and has NVIDIA's assembler take each
// kernel.

#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "codegen/nvptx/assembler.h"
#include "codegen/pipeline.h"
#include "codegen/tests/einsum.h"
#include "codegen/tests/kernel_figures.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"

namespace tileproof {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using enum ElementType;

// Gives the PTX of the first kernel, which is the fastest variant.
std::string ExpectNoSpills(const std::string& text) {
  const auto context = MakeContext();
  const auto module = ParseModule(text, *context).value();
  CompileOptions options;
  options.target = "sm_90";
  const Compilation compiled = Compile(*module, options).value();
  if (!compiled.package) {
    ADD_FAILURE() << compiled.steps.back().name << " is not proved";
    return "";
  }
  for (const std::string& ptx : compiled.package->code_objects) {
    EXPECT_TRUE(nvptx::AssemblesWithoutSpills(ptx));
  }
  const auto& kernels = compiled.package->code_objects;
  return kernels.empty() ? "" : kernels[0];
}

using Subscripts = std::array<std::string, 3>;
Subscripts Nn() { return {"ac", "cb", "ab"}; }
Subscripts Nt() { return {"ac", "bc", "ab"}; }

std::string PtxOf(Einsum einsum) {
  einsum.workgroup_size = "";
  if (einsum.input != kI8) return ExpectNoSpills(einsum.Mlir());
  return ExpectNoSpills(absl::StrReplaceAll(
      einsum.Mlir(), {{"extf", "extsi"}, {"mulf", "muli"}, {"addf", "addi"}}));
}

// Three steps of two inputs are copied ahead, and no input enters registers.
auto IsCopiedInFourStages() {
  return AllOf(HasSubstr("cp.async.cg.shared.global"),
               HasSubstr("cp.async.wait_group \t4;"),
               HasSubstr("ldmatrix.sync.aligned.m8n8.x4"),
               Not(HasSubstr("st.shared")), Not(HasSubstr("ld.shared")));
}

TEST(Ptx, OfALargeProductOfHalves) {
  EXPECT_THAT(PtxOf({.subscripts = Nt(), .extents = {4096, 4096, 4096}}),
              AllOf(IsCopiedInFourStages(), Not(HasSubstr(".trans")),
                    HasSubstr("m16n8k16.row.col.f32.f16.f16.f32")));
}

TEST(Ptx, TransposesARaggedInputAsItIsRead) {
  EXPECT_THAT(PtxOf({.subscripts = Nn(),
                     .extents = {4104, 5000, 3000},
                     .input = kBF16,
                     .output = kBF16}),
              AllOf(IsCopiedInFourStages(), HasSubstr(".x4.trans"),
                    HasSubstr("m16n8k16.row.col.f32.bf16.bf16.f32")));
}

TEST(Ptx, CopiesRowsThatAreAlignedOnlyToWords) {
  EXPECT_THAT(PtxOf({.subscripts = Nn(), .extents = {457, 330, 512}}),
              HasSubstr("cp.async.ca.shared.global"));
}

TEST(Ptx, OfDynamicSizes) {
  EXPECT_THAT(PtxOf({.extents = {1, 1, 1}, .dynamic = true}),
              HasSubstr("cp.async.cg.shared.global"));
}

TEST(Ptx, OfBytes) {
  Einsum bytes = {.subscripts = Nt(),
                  .extents = {4096, 4096, 4096},
                  .input = kI8,
                  .output = kI32};
  EXPECT_THAT(PtxOf(bytes), AllOf(IsCopiedInFourStages(),
                                  HasSubstr("m16n8k32.row.col.s32.s8.s8.s32")));
  bytes.extents = {4101, 4099, 4097};
  EXPECT_THAT(PtxOf(bytes), Not(HasSubstr("cp.async")));
}

TEST(Ptx, KeepsSinglePrecisionOffTheTensorCores) {
  EXPECT_THAT(PtxOf({.extents = {2048, 2048, 2048}, .input = kF32}),
              AllOf(HasSubstr("fma.rn.f32"), Not(HasSubstr("mma.sync"))));
}

TEST(Ptx, OfSkinnyAndBatchedProducts) {
  PtxOf({.subscripts = Nt(), .extents = {16, 4096, 14336}});
  PtxOf(
      {.subscripts = {"abd", "adc", "abc"}, .extents = {32, 1024, 1024, 512}});
}

TEST(Ptx, HasNoBankConflicts) {
  for (const Subscripts& order : {Nn(), Nt(), Subscripts{"ca", "cb", "ab"}}) {
    for (const std::vector<int64_t>& extents :
         {std::vector<int64_t>{2048, 4096, 256},
          {1000, 328, 200},
          {16, 4096, 512}}) {
      EXPECT_EQ(BankConflictsOnSm90({.subscripts = order, .extents = extents}),
                0U)
          << order[0] << ", " << order[1] << " with " << extents[0] << " rows";
    }
  }
}

TEST(Ptx, OfAFunctionWhoseNameIsNoIdentifier) {
  EXPECT_THAT(ExpectNoSpills(R"(
func.func @"1.x"(%a: memref<8xf32>, %b: memref<8xf32>) {
  linalg.exp ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)
  return
})"),
              HasSubstr(".entry _1_x"));
}

}  // namespace
}  // namespace tileproof
