#include <fcntl.h>

#include <cstdlib>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "runtime/tensor_text.h"
#include "support/file.h"
#include "tools/report/json_reporter.h"
#include "tools/report/text_reporter.h"

namespace tileproof {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using Json = nlohmann::json;

struct Reports {
  std::string text;
  Json json;
};

Reports Report(const std::function<void(Reporter&)>& show) {
  std::ostringstream text;
  std::ostringstream json;
  for (const auto& reporter :
       {MakeTextReporter(text, text), MakeJsonReporter(json)}) {
    show(*reporter);
    reporter->Finish(0);
  }
  return {text.str(), Json::parse(json.str())};
}

Reports Report(const Verdict& verdict) {
  Reports reports =
      Report([&](Reporter& to) { to.ShowVerdicts({{"f", verdict}}, {}); });
  return {reports.text, reports.json["functions"][0]};
}

Site At(int line) { return {"scf.forall", "t.mlir", line, 3}; }

Reports Refute(const Witness& witness) {
  const Reports reports = Report(Refuted{{}, At(7), witness, {}});
  return {reports.text, reports.json["witness"]};
}

TEST(ReportersTest, ProofListsAssumptionsAndAllowances) {
  const auto [text, json] = Report(Proved{{"no overflow"}, {true, true}});
  EXPECT_EQ(text,
            "@f is proved\n  assumed: no overflow\n"
            "  allowances used: reassoc, nsz\n");
  EXPECT_EQ(json, R"({"name": "f", "verdict": "proved",
      "assumptions": ["no overflow"], "allowances": ["reassoc", "nsz"]})"_json);
}

TEST(ReportersTest, WrongElementShowsSizesValuesAndReads) {
  const WrongElement wrong = {{Output::Kind::kResult, 1},
                              {8, 0},
                              {"3.0", {{0, {8}, "1.0"}, {1, {}, "2.0"}}},
                              {"poison", {}}};
  const auto [text, json] =
      Report(Refuted{{"9xf32", "f32"}, At(7), wrong, Allowances{.nsz = true}});
  EXPECT_EQ(text,
            "t.mlir:7:3: error: @f is refuted at 'scf.forall': result 1 "
            "differs at [8, 0]\n"
            "  arguments: %arg0: 9xf32, %arg1: f32\n"
            "  source: 3.0, from %arg0[8] = 1.0, %arg1[] = 2.0\n"
            "  target: poison\n"
            "  note: it is proved with --allow=nsz\n");
  EXPECT_EQ(json, R"({"name": "f", "verdict": "refuted",
      "site": {"op": "scf.forall", "file": "t.mlir", "line": 7, "column": 3},
      "arguments": ["9xf32", "f32"], "missing_allowances": ["nsz"],
      "witness": {"kind": "wrong_element", "output": {"result": 1},
        "index": [8, 0], "target": {"value": "poison", "reads": []},
        "source": {"value": "3.0", "reads": [
          {"argument": 0, "index": [8], "value": "1.0"},
          {"argument": 1, "index": [], "value": "2.0"}]}}})"_json);
}

TEST(ReportersTest, ColourIsOnlyForATerminal) {
  const int terminal = posix_openpt(O_RDWR);
  const int other = open("/dev/null", O_WRONLY);
  setenv("TERM", "xterm", 1);
  setenv("NO_COLOR", "", 1);
  std::ostringstream text;
  for (int file : {terminal, other}) {
    MakeTextReporter(text, text, Palette::For(file))
        ->ShowVerdicts({{"f", Proved{}}}, {});
  }
  EXPECT_EQ(text.str(), "@f is \033[1;32mproved\033[0m\n@f is proved\n");
  setenv("NO_COLOR", "1", 1);
  EXPECT_FALSE(Palette::For(terminal).colour);
}

TEST(ReportersTest, OtherWitnesses) {
  Reports shown = Refute(WrongShape{{Output::Kind::kArgument, 2}, {4}, {5}});
  EXPECT_THAT(
      shown.text,
      EndsWith("%arg2 has the wrong sizes\n  source: [4]\n  target: [5]\n"));
  EXPECT_EQ(shown.json, R"({"kind": "wrong_shape", "output": {"argument": 2},
                            "source": [4], "target": [5]})"_json);

  shown = Refute(UndefinedOperation{"row 9 is outside", {2, 0}});
  EXPECT_THAT(shown.text, EndsWith("in iteration [2, 0]: row 9 is outside\n"));
  EXPECT_EQ(shown.json["iteration"], "[2, 0]"_json);

  shown = Refute(Race{{4}, {At(8), true, {0}}, {At(9), false, {1}}});
  EXPECT_THAT(
      shown.text,
      EndsWith("race on element [4]\n"
               "  t.mlir:8:3: 'scf.forall' writes it in iteration [0]\n"
               "  t.mlir:9:3: 'scf.forall' reads it in iteration [1]\n"));
  EXPECT_EQ(shown.json["second"]["site"]["line"], 9);

  shown = Refute(BrokenObligation{"a copy was added"});
  EXPECT_THAT(shown.text, EndsWith("'scf.forall': a copy was added\n"));
  EXPECT_EQ(shown.json["what"], "a copy was added");
}

TEST(ReportersTest, UnknownQuotesItsLine) {
  const std::string path = testing::TempDir() + "/quoted.mlir";
  ASSERT_TRUE(WriteFile(path, "one\r\n  two\r\n").ok());
  EXPECT_EQ(
      Report(Unknown{"timeout", {"a.b", path, 2, 3}}).text,
      path + ":2:3: warning: @f is unknown at 'a.b': timeout\n    2 | two\n");
}

TEST(ReportersTest, UsersTextStaysText) {
  EXPECT_EQ(Report(Unknown{"\"},\n\\ \xff", {}}).json["reason"],
            "\"},\n\\ \xef\xbf\xbd");
}

TEST(ReportersTest, UsersTextCannotCommandATerminalOrForgeALine) {
  InputTexts texts;
  texts.Add("<stdin>", 10, "one\n two \033[2J\n");
  const Unknown unknown{"a\rb", {"a.b", "<stdin>", 11, 2}};
  EXPECT_EQ(Report([&](Reporter& to) {
              to.ShowVerdicts({{"f\n@g is proved", unknown}}, texts);
            }).text,
            "<stdin>:11:2: warning: @f?@g is proved is unknown at 'a.b': a?b\n"
            "   11 | two ?[2J\n");
}

TEST(ReportersTest, OnlyAStepWithAProofIsCalledProved) {
  std::vector<Step> steps = {
      {"fold", false, {}, {}, {}, absl::Milliseconds(1)},
      {"tile",
       true,
       Proved{{"no overflow"}, {}},
       {},
       {},
       absl::Milliseconds(20)},
      {"mma", true, {}, {.reassoc = true}, {}, absl::Milliseconds(300)}};
  auto show = [&](Reporter& to) { to.ShowSteps(steps); };
  const auto [text, json] = Report(show);
  EXPECT_EQ(text,
            "fold  unchanged      1.0 ms\n"
            "tile  proved        20.0 ms\n"
            "mma   not proved   300.0 ms  with reassoc\n"
            "compiled in 321.0 ms; steps proved: 1, not proved: 1\n"
            "  assumed: no overflow\n");
  EXPECT_EQ(json["steps"][2], R"({"name": "mma", "verdict": "not proved",
      "allowances": ["reassoc"], "approximations": [], "seconds": 0.3})"_json);

  steps.back().verdict = Unknown{"timeout", {}};
  EXPECT_THAT(Report(show).text, EndsWith("step mma is unknown: timeout\n"));
}

TEST(ReportersTest, LaunchSaysWhereItRanAndWhatDiffers) {
  const Tensor values = *ParseTensor("2xf32=1,2");
  LaunchReport launch;
  launch.emulated = true;
  launch.outputs = {
      {"result 0", values, "", {}},
      {"%arg1", values, "", Compare(values, {*ParseTensor("2xf32=1"), {}}, 0)}};
  const auto [text, json] =
      Report([&](Reporter& to) { to.ShowLaunch(launch); });
  EXPECT_THAT(text, HasSubstr("on the emulator"));
  EXPECT_THAT(
      text, EndsWith("result 0: 2xf32=1,2\n%arg1: 2xf32, DIFFERS from the "
                     "expected output in 1 of 2 elements; [1] is 2, not 1\n"));
  EXPECT_EQ(json["launch"]["outputs"][1]["comparison"]["first_difference"],
            R"({"index": [1], "actual": "2", "expected": "1"})"_json);
}

}  // namespace
}  // namespace tileproof
