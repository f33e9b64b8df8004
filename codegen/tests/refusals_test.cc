// What the back end will not compile, and the calls that its packages refuse.

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "codegen/tests/einsum.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace tileproof {
namespace {

using ::testing::HasSubstr;

std::string ErrorOf(const absl::StatusOr<Emitted>& emitted) {
  return std::string(emitted.status().message());
}

std::string ErrorOf(const Einsum& einsum, std::string_view from = "$",
                    std::string_view to = "") {
  return ErrorOf(EmitText(absl::StrReplaceAll(einsum.Mlir(), {{from, to}})));
}

TEST(Programs, AreRefusedByOpAndLine) {
  const Einsum matmul = {.extents = {8, 8, 8}};
  EXPECT_THAT(ErrorOf(matmul, "arith.mulf %u, %v", "ub.poison"),
              HasSubstr("error: 'ub.poison' op cannot be compiled"));
  EXPECT_THAT(ErrorOf(matmul, "f32", "f80"), HasSubstr("for type f80"));
  EXPECT_THAT(ErrorOf(matmul, "256, 1, 1", "2048, 1, 1"), HasSubstr("1024"));
  EXPECT_THAT(ErrorOf(matmul, "256, 1, 1]", "256, 1, 1], subgroup_size = 32"),
              HasSubstr("those of gfx942 have 64"));
  EXPECT_THAT(
      ErrorOf(
          {.extents = {8, 8, 8}, .memrefs = true, .input = ElementType::kF32},
          "ins(%a", "ins(%c"),
      HasSubstr("reads the buffer that it writes"));
  EXPECT_THAT(ErrorOf(EmitText(matmul.Mlir(), {.target = "gfx1"})),
              HasSubstr("the targets are: gfx942"));
}

constexpr std::string_view kTiled = R"(
!a = tensor<32x8xf16>
!b = tensor<8x8xf16>
!c = tensor<32x8xf32>
!rows = tensor<8x8xf32>
func.func @f(%a: !a, %b: !b, %c: !c) -> !c attributes {
    translation_info = #tp.translation_info<workgroup_size = [64, 1, 1]>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c24 = arith.constant 24 : index
  %c32 = arith.constant 32 : index
  %r = tp.dispatch shared_outs(%out = %c) -> (!c) count {
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    %all = scf.for %i = %c0 to %c32 step %c8 iter_args(%sums = %out) -> !c {
      %lhs = tensor.extract_slice %a[%i, 0] [8, 8] [1, 1] : !a to !b
      %old = tensor.extract_slice %sums[%i, 0] [8, 8] [1, 1] : !c to !rows
      %new = linalg.matmul ins(%lhs, %b : !b, !b) outs(%old : !rows) -> !rows
      %next = tensor.insert_slice %new into %sums[%i, 0] [8, 8] [1, 1] : !rows into !c
      scf.yield %next : !c
    }
    tp.commit {
      tensor.parallel_insert_slice %all into %out[0, 0] [32, 8] [1, 1] : !c into !c
    }
  }
  return %r : !c
})";

absl::StatusOr<Emitted> EmitTiled(std::string_view from, std::string_view to) {
  return EmitDispatch(Einsum{.extents = {32, 8, 8}}.Mlir(),
                      absl::StrReplaceAll(kTiled, {{from, to}}));
}

TEST(Dispatches, AreReadFromTheirOwnOffsets) {
  const Einsum matmul = {.extents = {32, 8, 8}, .filled = true};
  std::vector<Tensor> inputs = matmul.Inputs();
  inputs[2].geometry().ForEachIndex([&](Index i) { inputs[2].Set(i, 2); });
  const Tensor product = matmul.Expected(inputs);
  const auto result = RunOnEmulator(EmitTiled("%a[%i, 0]", "%a[8, 0]"), inputs);
  ASSERT_TRUE(result.ok()) << result.status();
  product.geometry().ForEachIndex([&](Index i) {
    EXPECT_EQ(result->outputs[0].At(i),
              product.At(std::vector{8 + i[0] % 8, i[1]}));
  });
}

TEST(Dispatches, AreRefusedUnlessTheirLoopsAreUnderstood) {
  EXPECT_THAT(
      ErrorOf(EmitTiled("to %c32", "to %c24")),
      HasSubstr(":20:15: error: 'tensor.insert_slice' op takes tiles that"));
  EXPECT_THAT(ErrorOf(EmitTiled("step %c8", "step %c1")),
              HasSubstr("exactly once"));
  EXPECT_THAT(ErrorOf(EmitTiled("slice %sums[%i", "slice %sums[0")),
              HasSubstr("must put back an update of the slice it replaces"));
  EXPECT_THAT(ErrorOf(EmitTiled("%sums[%i", "%out[%i")),
              HasSubstr("'scf.for' op must update the tensor that it carries"));
}

TEST(Calls, NeedTheSourcesShapes) {
  const Einsum matmul = {.extents = {4, 5, 6}, .dynamic = true};
  std::vector<Tensor> inputs = matmul.Inputs();
  inputs[1] = Einsum{.extents = {4, 5, 7}}.Inputs()[1];
  EXPECT_THAT(RunOnEmulator(EmitText(matmul.Mlir()), inputs).status().message(),
              HasSubstr("linalg.generic at line 5"));
}

// The variant that takes a call with these dense arguments.
std::string VariantFor(const Package::Function& function, int64_t m, int64_t n,
                       int64_t k) {
  const std::vector<BufferFacts> buffers = {
      {{m, k}, {k, 1}}, {{k, n}, {n, 1}}, {{m, n}, {n, 1}}, {{m, n}, {n, 1}}};
  for (const Package::Variant& variant :
       std::get<Package::Dispatch>(function.commands[0]).variants) {
    if (llvm::all_of(variant.conditions, [&](const auto& condition) {
          return *Evaluate(condition.test, buffers) != 0;
        })) {
      return variant.symbol;
    }
  }
  return "";
}

TEST(Calls, PastThirtyTwoBitsTakeTheGeneralKernel) {
  const auto emitted =
      EmitText(Einsum{.extents = {1, 1, 1}, .dynamic = true}.Mlir());
  ASSERT_TRUE(emitted.ok()) << emitted.status();
  const Package::Function& function = emitted->package->functions[0];
  EXPECT_EQ(VariantFor(function, 32767, 16384, 32768), "f_0_aligned");
  EXPECT_EQ(VariantFor(function, 32768, 16384, 8), "f_0_general");
  EXPECT_EQ(VariantFor(function, 32768, 8, 32768), "f_0_general");
  EXPECT_EQ(VariantFor(function, 0, 0, int64_t{1} << 31), "f_0_general");
}

}  // namespace
}  // namespace tileproof
