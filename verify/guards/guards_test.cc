#include "verify/guards/guards.h"

#include <string>
#include <string_view>
#include <variant>

#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "verify/check.h"

namespace tileproof {
namespace {

constexpr std::string_view kSource = R"(
func.func @f(%t: tensor<?x8xf32>, %other: tensor<?x8xf32>, %x: f32, %j: index) -> f32 {
  %whole = arith.fptosi %x : f32 to i8
  %i = arith.index_cast %whole : i8 to index
  %e = tensor.extract %t[%i, %j] : tensor<?x8xf32>
  return %e : f32
})";

constexpr std::string_view kGuarded = R"(
func.func @f(%t: tensor<?x8xf32>, %other: tensor<?x8xf32>, %x: f32, %j: index) -> f32 {
  %least = arith.constant -128.0 : f32
  %most = arith.constant 127.0 : f32
  %above = arith.maxnumf %x, %least : f32
  %fits = arith.minnumf %above, %most : f32
  %whole = arith.fptosi %fits : f32 to i8
  %i = arith.index_cast %whole : i8 to index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %rows = tensor.dim %t, %c0 : tensor<?x8xf32>
  %last = arith.subi %rows, %c1 : index
  %i1 = arith.minsi %i, %last : index
  %i2 = arith.maxsi %i1, %c0 : index
  %j1 = arith.minsi %j, %c7 : index
  %j2 = arith.maxsi %j1, %c0 : index
  %e = tensor.extract %t[%i2, %j2] : tensor<?x8xf32>
  return %e : f32
})";

class GuardsTest : public testing::Test {
 protected:
  bool AddsGuards(std::string_view source, std::string_view target) {
    return OnlyAddsGuards(*ParseModule(source, *context_).value(),
                          *ParseModule(target, *context_).value());
  }

  bool IsProved(std::string_view source, std::string_view target) {
    return std::holds_alternative<Proved>(
        Overall(Check(*ParseModule(source, *context_).value(),
                      *ParseModule(target, *context_).value(), {})
                    .value()));
  }

  std::unique_ptr<mlir::MLIRContext> context_ = MakeContext();
};

TEST_F(GuardsTest, AddingThemIsProvedAndDroppingThemIsNot) {
  EXPECT_TRUE(AddsGuards(kSource, kGuarded));
  EXPECT_TRUE(IsProved(kSource, kGuarded));
  EXPECT_FALSE(AddsGuards(kGuarded, kSource));
  EXPECT_FALSE(IsProved(kGuarded, kSource));
}

TEST_F(GuardsTest, AClampThatChangesADefinedValueIsNoGuard) {
  const std::pair<std::string_view, std::string_view> faults[] = {
      {"-128.0", "-127.0"},
      {"127.0", "126.5"},
      {"constant 7", "constant 6"},
      {"constant 1 ", "constant 2 "},
      {"dim %t, %c0", "dim %other, %c0"},
      {"dim %t, %c0", "dim %t, %c1"},
      {"maxsi %j1, %c0", "maxsi %j1, %c1"},
      {"minsi %j,", "minsi %i,"},
      {"extract %t", "extract %other"},
      {"%x, %least :", "%x, %least fastmath<nnan> :"},
      {"return %e", "%bad = tensor.dim %t, %j : tensor<?x8xf32> return %e"},
      {"return %e", "%bad = tensor.dim %t, %c7 : tensor<?x8xf32> return %e"},
      {"return %e", "%bad = arith.divui %j, %j : index return %e"},
      {"return %e",
       "%any = tensor.cast %t : tensor<?x8xf32> to tensor<*xf32> "
       "%bad = tensor.dim %any, %c7 : tensor<*xf32> return %e"},
      {"-128.0", "0x7FC00000"},
      {"127.0", "-1000.0"},
      {"return %e", "return %x"},
  };
  for (const auto& fault : faults) {
    EXPECT_FALSE(AddsGuards(kSource, absl::StrReplaceAll(kGuarded, {fault})))
        << fault.second;
  }
}

TEST_F(GuardsTest, OnlyAFloatThatIsClampedToFitIsNoPoison) {
  const std::string zero = absl::StrReplaceAll(
      kGuarded, {{"%e = tensor.extract %t[%i2, %j2] : tensor<?x8xf32>",
                  "%e = arith.constant 0.0 : f32"}});
  const std::string reads = absl::StrReplaceAll(
      zero, {{"return",
              "%table = tensor.empty() : tensor<8xf32> "
              "%k1 = arith.minsi %i, %c7 : index "
              "%k2 = arith.maxsi %k1, %c0 : index "
              "%unused = tensor.extract %table[%k2] : tensor<8xf32> return"}});
  EXPECT_TRUE(IsProved(zero, reads));
  const std::pair<std::string_view, std::string_view> faults[] = {
      {"-128.0", "-129.0"},
      {"127.0", "128.0"},
      {"maxnumf", "minnumf"},
  };
  for (const auto& fault : faults) {
    EXPECT_FALSE(IsProved(zero, absl::StrReplaceAll(reads, {fault})))
        << fault.second;
  }
}

}  // namespace
}  // namespace tileproof
