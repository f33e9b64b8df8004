#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "support/file.h"
#include "tools/report/verdict_text.h"
#include "verify/check.h"

namespace tileproof {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> Cases() {
  std::vector<fs::path> cases;
  for (const auto& entry :
       fs::recursive_directory_iterator("e2e_tests/corpus")) {
    if (entry.path().filename() == "src.mlir")
      cases.push_back(entry.path().parent_path());
  }
  std::ranges::sort(cases);
  return cases;
}

class CorpusTest : public testing::TestWithParam<fs::path> {
 protected:
  Allowances Needed() {
    const fs::path file = GetParam() / "allow";
    if (!fs::exists(file)) return {};
    return Allowances::Parse(absl::StripAsciiWhitespace(
                                 ReadFile(file, kMaxInputBytes).value()))
        .value();
  }

  Verdict Judge(std::string_view target, const Allowances& allow) {
    const auto context = MakeContext();
    return Overall(Check(*LoadModule(GetParam() / "src.mlir", *context).value(),
                         *LoadModule(GetParam() / target, *context).value(),
                         {.allow = allow, .rewrite = ""})
                       .value());
  }
};

TEST_P(CorpusTest, GoodIsProvedWithJustItsAllowances) {
  const Verdict verdict = Judge("good.mlir", Needed());
  EXPECT_EQ(NameOf(verdict), "proved") << FormatVerdict("good.mlir", verdict);
  if (Needed().Any()) EXPECT_NE(NameOf(Judge("good.mlir", {})), "proved");
}

TEST_P(CorpusTest, BadIsRefutedAtALine) {
  const Verdict verdict = Judge("bad.mlir", Needed());
  ASSERT_EQ(NameOf(verdict), "refuted") << FormatVerdict("bad.mlir", verdict);
  const Site& site = std::get<Refuted>(verdict).site;
  EXPECT_EQ(site.file, GetParam() / "bad.mlir");
  EXPECT_GT(site.line, 0);
}

INSTANTIATE_TEST_SUITE_P(All, CorpusTest, testing::ValuesIn(Cases()),
                         [](const auto& info) {
                           return absl::StrReplaceAll(
                               info.param.filename().string(), {{"-", "_"}});
                         });

}  // namespace
}  // namespace tileproof
