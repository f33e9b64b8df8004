#include "runtime/package.h"

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/manifest.h"
#include "runtime/package_file.h"

namespace tileproof {
namespace {

using ::testing::HasSubstr;
using enum LaunchExpr::Op;
using E = LaunchExpr;

constexpr int64_t kDynamic = Package::kDynamic;

std::string Value(const E& expr) {
  const std::vector<BufferFacts> buffers = {{{4, 7}, {9, 1}, 3, 4096, -5}};
  const absl::StatusOr<int64_t> value = Evaluate(expr, buffers);
  return value.ok() ? std::to_string(*value)
                    : std::string(value.status().message());
}

TEST(LaunchExprTest, ReadsTheFactsOfABuffer) {
  EXPECT_EQ(Value(E::Address(0) + E::Offset(0) * 2), "4102");
  EXPECT_EQ(Value(E::Size(0, 1) * E::Stride(0, 0) - E::Scalar(0)), "68");
  EXPECT_THAT(Value(E::Size(0, 2)), HasSubstr("malformed"));
  EXPECT_THAT(Value(E::Offset(1)), HasSubstr("malformed"));
  EXPECT_THAT(Value(E::Apply(kAdd, {1})), HasSubstr("malformed"));
}

TEST(LaunchExprTest, DivisionsRoundAsNamed) {
  auto all = [](int a, int b) {
    std::string text;
    for (E::Op op : {kFloorDiv, kCeilDiv, kMod, kTruncDiv, kRem}) {
      text += Value(E::Apply(op, {a, b})) + " ";
    }
    return text;
  };
  EXPECT_EQ(all(7, 2), "3 4 1 3 1 ");
  EXPECT_EQ(all(-7, 2), "-4 -3 1 -3 -1 ");
  EXPECT_EQ(all(7, -2), "-4 -3 -1 -3 1 ");
  EXPECT_EQ(all(-6, 2), "-3 -3 0 -3 0 ");
}

TEST(LaunchExprTest, ComparesAndChooses) {
  std::string text;
  for (E::Op op : {kMin, kMax, kEq, kNe, kLt, kLe, kAnd, kOr}) {
    text += Value(E::Apply(op, {0, 3})) + Value(E::Apply(op, {3, 3})) + " ";
  }
  EXPECT_EQ(text, "03 33 01 10 10 11 01 11 ");
}

TEST(LaunchExprTest, OverflowAndDivisionByZeroAreErrorsUnlessGuarded) {
  constexpr int64_t kMost = std::numeric_limits<int64_t>::max();
  EXPECT_EQ(Value(E(kMost) + 1), "9223372036854775807 + 1 overflows 64 bits");
  EXPECT_THAT(Value(E(kMost) * -2), HasSubstr("overflows"));
  EXPECT_THAT(Value(E::Apply(kFloorDiv, {-kMost - 1, -1})),
              HasSubstr("overflows"));
  const E bad = E::Apply(kMod, {1, 0});
  EXPECT_EQ(Value(bad), "mod(1, 0) divides by zero");
  EXPECT_EQ(Value(E::Apply(kSelect, {0, bad, 5})), "5");
  EXPECT_EQ(Value(E::Apply(kAnd, {0, bad})), "0");
}

// Uses every field.
Package Sample() {
  Package::Variant variant = {
      {{E::Apply(kEq, {E::Stride(0, 1), 1}), "rows"}},
      1,
      "kernel",
      {{Package::KernelArgument::kPointer, E::Address(3)},
       {Package::KernelArgument::kI32, E::Size(0, 0)},
       {Package::KernelArgument::kI64, E::Scalar(2)}},
      {256, 2, 1},
      1024,
      {E::Apply(kCeilDiv, {E::Size(0, 0), 64}), 2, 3}};
  Package::Function function = {
      "f",
      {{Package::Argument::kMemref,
        ElementType::kF16,
        {kDynamic, 4},
        Package::Layout{{kDynamic, 1}, kDynamic},
        true},
       {Package::Argument::kTensor, ElementType::kBF16, {2}, {}, false},
       {Package::Argument::kScalar, ElementType::kIndex, {}, {}, false}},
      {{E::Apply(kLe, {E::Scalar(2), E::Size(0, 0)}), "slice"}},
      {{ElementType::kBF16, {2}}, {ElementType::kI8, {3}, "abc"}},
      {Package::Copy{Package::View::Whole(1, 1), Package::View::Whole(3, 1)},
       Package::Dispatch{"f_0", {variant}}},
      {{3, {1}, {2}, 1}}};
  return {"gfx942",
          {"", std::string("\0\xff\r\n", 4)},
          {function},
          {{"tile", true, {"no overflow"}, {}}, {"mma", false, {}, {"nsz"}}}};
}

TEST(PackageFileTest, ReadsBackWhatItWrote) {
  const absl::StatusOr<Package> read = DecodePackage(EncodePackage(Sample()));
  ASSERT_TRUE(read.ok()) << read.status();
  EXPECT_EQ(*read, Sample());
}

TEST(PackageFileTest, RefusesEveryTruncationAndChangedByte) {
  const std::string bytes = EncodePackage(Sample());
  for (size_t i = 0; i < bytes.size(); ++i) {
    EXPECT_FALSE(DecodePackage(bytes.substr(0, i)).ok()) << i;
    std::string changed = bytes;
    for (++changed[i]; changed[i] != bytes[i]; ++changed[i]) {
      ASSERT_FALSE(DecodePackage(changed).ok()) << i;
    }
  }
  EXPECT_THAT(DecodePackage(bytes + "x").status().message(),
              HasSubstr("damaged"));
}

TEST(PackageFileTest, RefusesAFormatThatIsNotItsOwn) {
  std::string bytes = EncodePackage({"gfx942", {}, {}, {}});
  bytes[8] = 2;
  EXPECT_THAT(DecodePackage(bytes).status().message(),
              HasSubstr("not of format 2"));
}

// The error after a change to the sample's manifest, if there is one.
std::string DecodeEdited(std::string_view from, std::string_view to) {
  const std::string text =
      absl::StrReplaceAll(EncodeManifest(Sample()), {{from, to}});
  return std::string(DecodeManifest(text).status().message());
}

TEST(ManifestTest, RefusesANumberThatItsFieldCannotHold) {
  EXPECT_EQ(DecodeEdited(":1024", ":4294968320"),
            "4294968320 does not fit its place");
  EXPECT_EQ(DecodeEdited(":1024", ":true"), "true does not fit its place");
  EXPECT_EQ(DecodeEdited("[256,2,1]", "[256,2,1,1]"),
            "[256,2,1,1] does not fit its place");
  EXPECT_EQ(DecodeEdited(":1024", ":1e300"), "1e300 is not a 64-bit integer");
  EXPECT_EQ(DecodeEdited(",64]", ",18446744073709551615]"),
            "18446744073709551615 is not a 64-bit integer");
}

TEST(ManifestTest, IgnoresUnknownKeys) {
  EXPECT_EQ(DecodeEdited(":1024", R"(:1024,"hint":[1,{"a":null}])"), "");
}

TEST(ManifestTest, RefusesDeepNesting) {
  EXPECT_EQ(DecodeEdited(":1024", ":" + std::string(200000, '[')),
            "it is nested too deeply");
}

TEST(PackageFileTest, NeedsTheSecondFormatOnlyForConstants) {
  Package package = Sample();
  EXPECT_EQ(EncodePackage(package)[8], 2);
  package.functions[0].allocations.pop_back();
  EXPECT_EQ(EncodePackage(package)[8], 1);
}

TEST(PackageFileTest, RefusesANewerFormat) {
  std::string bytes = EncodePackage(Sample());
  bytes[8] = kPackageFormat + 1;
  EXPECT_THAT(DecodePackage(bytes).status().message(),
              HasSubstr("use a newer Tileproof"));
}

TEST(PackageFileTest, RefusesADeepFormula) {
  Package package = Sample();
  E& test = package.functions[0].conditions[0].test;
  for (int i = 0; i < 1000; ++i) test = std::move(test) + 1;
  EXPECT_THAT(DecodePackage(EncodePackage(package)).status().message(),
              HasSubstr("nested too deeply"));
}

}  // namespace
}  // namespace tileproof
