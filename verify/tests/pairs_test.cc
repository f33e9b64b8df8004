// Runs the cases of the .mlir files beside it. A case is a list of sections:
//
//   // source NAME               then a program
//   // proved [ALLOWANCES]       then a target, and the allowances that it uses
//   // refuted [ALLOWANCES]      then a target; or "unknown" likewise
//   // refuted: FROM => TO       the last proved target, with that text
//   replaced
//
// A case that proves something must refute something.

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "support/file.h"
#include "tools/report/verdict_text.h"
#include "verify/check.h"

namespace tileproof {
namespace {

struct Target {
  std::string verdict;
  Allowances allow;
  std::string text;
};

struct Case {
  std::string name;
  std::string source;
  std::vector<Target> targets;
};

void PrintTo(const Case& pair, std::ostream* stream) { *stream << pair.name; }

Target Edited(const Case& pair, std::string_view verdict,
              std::string_view edit) {
  Target target =
      *std::find_if(pair.targets.rbegin(), pair.targets.rend(),
                    [](const Target& own) { return own.verdict == "proved"; });
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(edit, " => ");
  CHECK_GT(absl::StrReplaceAll({parts}, &target.text), 0)
      << pair.name << ": " << edit;
  target.verdict = verdict;
  return target;
}

void ReadLine(std::string_view line, std::vector<Case>& cases) {
  std::string_view rest = line;
  if (absl::ConsumePrefix(&rest, "// source ")) {
    cases.push_back({std::string(rest), "", {}});
    return;
  }
  if (cases.empty()) return;
  Case& pair = cases.back();
  for (const char* verdict : {"proved", "refuted", "unknown"}) {
    if (!absl::ConsumePrefix(&rest, absl::StrCat("// ", verdict))) continue;
    pair.targets.push_back(
        absl::ConsumePrefix(&rest, ": ")
            ? Edited(pair, verdict, rest)
            : Target{
                  verdict,
                  Allowances::Parse(absl::StripAsciiWhitespace(rest)).value(),
                  ""});
    return;
  }
  absl::StrAppend(
      pair.targets.empty() ? &pair.source : &pair.targets.back().text, line,
      "\n");
}

std::vector<Case> Cases() {
  std::vector<Case> cases;
  for (const auto& entry :
       std::filesystem::directory_iterator("verify/tests")) {
    if (entry.path().extension() != ".mlir") continue;
    const std::string text = ReadFile(entry.path(), kMaxInputBytes).value();
    std::vector<Case> own;
    for (std::string_view line : absl::StrSplit(text, '\n'))
      ReadLine(line, own);
    absl::c_move(own, std::back_inserter(cases));
  }
  return cases;
}

Verdict Judge(std::string_view source, std::string_view target,
              const Allowances& allow) {
  const auto context = MakeContext();
  const auto before = ParseModule(source, *context, "source");
  const auto after = ParseModule(target, *context, "target");
  if (!before.ok() || !after.ok()) {
    ADD_FAILURE() << before.status() << after.status();
    return {};
  }
  return Overall(
      Check(**before, **after, {.allow = allow, .rewrite = ""}).value());
}

class PairsTest : public testing::TestWithParam<Case> {};

TEST_P(PairsTest, GivesEachVerdict) {
  const Case& pair = GetParam();
  const auto expects = [&](std::string_view verdict) {
    return absl::c_any_of(pair.targets, [&](const Target& own) {
      return own.verdict == verdict;
    });
  };
  ASSERT_TRUE(expects("refuted") || (expects("unknown") && !expects("proved")));
  for (const Target& target : pair.targets) {
    const Verdict verdict = Judge(pair.source, target.text, target.allow);
    EXPECT_EQ(NameOf(verdict), target.verdict)
        << FormatVerdict(pair.name, verdict) << target.text;
    const auto* proved = std::get_if<Proved>(&verdict);
    if (proved == nullptr || !target.allow.Any()) continue;
    EXPECT_EQ(proved->used.Names(), target.allow.Names());
    const Verdict exact = Judge(pair.source, target.text, {});
    ASSERT_EQ(NameOf(exact), "refuted") << FormatVerdict(pair.name, exact);
    EXPECT_EQ(std::get<Refuted>(exact).missing.value_or(Allowances{}).Names(),
              target.allow.Names());
  }
}

INSTANTIATE_TEST_SUITE_P(All, PairsTest, testing::ValuesIn(Cases()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace tileproof
