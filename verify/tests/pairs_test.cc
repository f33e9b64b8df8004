// Runs the cases of the .mlir files beside it. A case is a list of sections:
//
//   // source NAME [PASS]     then a program, and whose obligations to add
//   // VERDICT [ALLOWANCES]   then a target, which if empty is the source
//   // VERDICT [ALLOWANCES]: FROM => TO [; FROM => TO]...
//
// A verdict is proved, refuted or unknown, and a proof must use the allowances.
// The third form is the last proved target of the second, or else the source,
// with that text replaced. FROM => A | B puts A in the source, and B in the
// target.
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
  Allowances allow = {};
  std::string text = {};
  std::string source = {};
  bool is_edit = false;
};

struct Case {
  std::string name;
  std::string rewrite;
  std::string source;
  std::vector<Target> targets;
};

void PrintTo(const Case& pair, std::ostream* stream) { *stream << pair.name; }

void Edit(const Case& pair, std::string_view edits, Target& target) {
  target.is_edit = true;
  for (const Target& other : pair.targets) {
    if (other.verdict == "proved" && !other.is_edit) target.text = other.text;
  }
  if (absl::StripAsciiWhitespace(target.text).empty())
    target.text = pair.source;
  for (std::string_view edit : absl::StrSplit(edits, " ; ")) {
    const std::pair<std::string_view, std::string_view> parts =
        absl::StrSplit(edit, " => ");
    const std::vector<std::string_view> sides =
        absl::StrSplit(parts.second, " | ");
    int places =
        absl::StrReplaceAll({{parts.first, sides.back()}}, &target.text);
    if (sides.size() > 1) {
      places += absl::StrReplaceAll({{parts.first, sides[0]}}, &target.source);
    }
    CHECK_GT(places, 0) << pair.name << ": " << edit;
  }
}

void ReadLine(std::string_view line, std::vector<Case>& cases) {
  std::string_view rest = line;
  if (absl::ConsumePrefix(&rest, "// source ")) {
    const std::pair<std::string, std::string> words = absl::StrSplit(rest, ' ');
    cases.push_back({words.first, words.second, "", {}});
    return;
  }
  if (cases.empty()) return;
  Case& pair = cases.back();
  for (const char* verdict : {"proved", "refuted", "unknown"}) {
    if (!absl::ConsumePrefix(&rest, absl::StrCat("// ", verdict))) continue;
    const std::pair<std::string_view, std::string_view> parts =
        absl::StrSplit(rest, absl::MaxSplits(": ", 1));
    Target target{
        .verdict = verdict,
        .allow =
            Allowances::Parse(absl::StripAsciiWhitespace(parts.first)).value(),
        .source = pair.source};
    if (!parts.second.empty()) Edit(pair, parts.second, target);
    pair.targets.push_back(std::move(target));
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
              const CheckOptions& options) {
  if (absl::StripAsciiWhitespace(target).empty()) target = source;
  const auto context = MakeContext();
  const auto before = ParseModule(source, *context, "source");
  const auto after = ParseModule(target, *context, "target");
  if (!before.ok() || !after.ok()) {
    ADD_FAILURE() << before.status() << after.status();
    return {};
  }
  return Overall(Check(**before, **after, options).value());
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
    const Verdict verdict =
        Judge(target.source, target.text,
              {.allow = target.allow, .rewrite = pair.rewrite});
    EXPECT_EQ(NameOf(verdict), target.verdict)
        << FormatVerdict(pair.name, verdict) << target.text;
    const auto* proved = std::get_if<Proved>(&verdict);
    if (proved == nullptr || !target.allow.Any()) continue;
    EXPECT_EQ(proved->used.Names(), target.allow.Names());
    const Verdict exact = Judge(target.source, target.text,
                                {.allow = {}, .rewrite = pair.rewrite});
    ASSERT_EQ(NameOf(exact), "refuted") << FormatVerdict(pair.name, exact);
    EXPECT_EQ(std::get<Refuted>(exact).missing.value_or(Allowances{}).Names(),
              target.allow.Names());
  }
}

// Z3 numbers its terms, and its search follows the numbers.
TEST(Z3, IsAskedTheSameOnEveryRun) {
  const std::vector<Case> cases = Cases();
  int repeated = 0;
  for (const Case& pair : cases) {
    const auto ask = [&] {
      std::vector<std::string> queries;
      Judge(pair.targets.back().source, pair.targets.back().text,
            {.allow = {}, .rewrite = pair.rewrite, .queries = &queries});
      return queries;
    };
    const std::vector<std::string> first = ask();
    if (first.size() < 2) continue;
    EXPECT_EQ(first, ask()) << pair.name;
    if (++repeated == 8) break;
  }
  EXPECT_GT(repeated, 0);
}

INSTANTIATE_TEST_SUITE_P(All, PairsTest, testing::ValuesIn(Cases()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace tileproof
