// Constants that are elided, held in resources, or large.

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "tools/report/verdict_text.h"
#include "verify/check.h"

namespace tileproof {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

constexpr std::string_view kElided = "dense_resource<__elided__>";
constexpr std::string_view kNamed = "dense_resource<w>";
constexpr std::string_view kOther = "dense_resource<w_1>";

// Returns %r, which `body` makes of %x and the constants, and `second`.
std::string Function(std::string_view a, std::string_view b,
                     std::string_view body, int size = 2,
                     std::string_view second = "%x") {
  return absl::Substitute(
      "!t = tensor<$3xi32>\n"
      "func.func @f(%x: !t) -> (!t, !t) {\n"
      "  %a = arith.constant $0 : !t\n"
      "  %b = arith.constant $1 : !t\n"
      "  %r = $2 : !t\n"
      "  return %r, $4 : !t, !t\n"
      "}\n",
      a, b, body, size, second);
}

// 0, 1, 2 and so on, but for `last`.
std::string Hex(int size, int32_t last) {
  std::vector<int32_t> values;
  values.reserve(size);
  for (int i = 0; i < size; ++i) values.push_back(i + 1 < size ? i : last);
  return absl::BytesToHexString({reinterpret_cast<const char*>(values.data()),
                                 values.size() * sizeof(int32_t)});
}

std::string Blob(std::string_view hex) {
  return absl::StrCat("{-# dialect_resources: { builtin: { w: \"0x04000000",
                      hex, "\" } } #-}");
}

Verdict Judge(std::string_view source, std::string_view target,
              bool assume_same_elided = false) {
  const auto context = MakeContext();
  const auto before = ParseModule(source, *context).value();
  const auto after = ParseModule(target, *context).value();
  CheckOptions options;
  options.assume_same_elided = assume_same_elided;
  return Overall(Check(*before, *after, options).value());
}

TEST(ConstantsTest, ElidedConstantsThatPrintAlikeAreNotEqual) {
  const std::string sum = Function(kElided, kElided, "arith.addi %a, %x");
  EXPECT_THAT(std::get<Unknown>(Judge(sum, sum)).reason,
              HasSubstr("--assume-same-elided"));
  const std::string zero =
      Function("dense<0>", "dense<0>", "arith.addi %a, %b");
  for (bool assume : {false, true}) {
    EXPECT_EQ(NameOf(Judge(Function(kElided, kElided, "arith.subi %a, %a"),
                           zero, assume)),
              "proved");
    EXPECT_EQ(NameOf(Judge(Function(kElided, kElided, "arith.subi %a, %b"),
                           zero, assume)),
              "unknown");
  }
}

TEST(ConstantsTest, ElidedConstantsPairOnRequest) {
  const std::string sum = Function(kElided, kElided, "arith.addi %a, %x");
  const Verdict verdict =
      Judge(sum, Function(kElided, kElided, "arith.addi %x, %a"), true);
  EXPECT_THAT(std::get<Proved>(verdict).assumptions,
              Contains(HasSubstr("elided constants")));
  const std::string wrapped = absl::StrReplaceAll(sum, {{"@f", "private @g"}}) +
                              "func.func @f(%x: !t) -> (!t, !t) {\n"
                              "  %r:2 = call @g(%x) : (!t) -> (!t, !t)\n"
                              "  return %r#0, %r#1 : !t, !t\n}";
  EXPECT_EQ(NameOf(Judge(sum, wrapped, true)), "proved");
  // Were the constant 0, these would agree.
  EXPECT_EQ(
      NameOf(Judge(sum, Function(kElided, kElided, "arith.subi %x, %a"), true)),
      "unknown");
}

TEST(ConstantsTest, RefutesOnlyWhatHoldsForAnyContents) {
  EXPECT_EQ(NameOf(Judge(
                Function(kElided, "dense<1>", "arith.addi %a, %x"),
                Function(kElided, "dense<1>", "arith.addi %a, %x", 2, "%b"))),
            "refuted");
}

TEST(ConstantsTest, ResourcesWithoutDataPairByName) {
  const std::string source = Function(kNamed, kOther, "arith.subi %a, %b");
  const Verdict verdict =
      Judge(source, Function(kOther, kNamed, "arith.subi %b, %a"));
  EXPECT_THAT(std::get<Proved>(verdict).assumptions,
              Contains(HasSubstr("resources of one name")));
  EXPECT_EQ(
      NameOf(Judge(source, Function(kOther, kNamed, "arith.subi %a, %b"))),
      "unknown");
}

TEST(ConstantsTest, ResourcesWithDataGoByTheirData) {
  for (int size : {2, 100000}) {
    const std::string sum = Function(kNamed, kNamed, "arith.addi %a, %x", size);
    const std::string source = sum + Blob(Hex(size, -1));
    const std::string dense = absl::StrCat("dense<\"0x", Hex(size, -1), "\">");
    EXPECT_EQ(NameOf(Judge(source, source)), "proved");
    EXPECT_EQ(NameOf(Judge(source,
                           Function(dense, dense, "arith.addi %x, %b", size))),
              "proved");
    EXPECT_EQ(NameOf(Judge(source, sum + Blob(Hex(size, -2)))), "refuted");
    EXPECT_EQ(NameOf(Judge(source, sum)), "unknown");
  }
}

}  // namespace
}  // namespace tileproof
