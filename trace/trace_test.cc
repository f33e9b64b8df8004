#include "trace/trace.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "support/file.h"
#include "tools/report/verdict_text.h"
#include "trace/dump.h"

namespace tileproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Four lines. Of the bodies, kSum and kTwice are equal, and kSquare is not.
std::string Function(std::string_view name, std::string_view body) {
  return absl::StrCat("func.func ", name, "(%a: i32) -> i32 {\n  ", body,
                      "\n  return %r : i32\n}\n");
}
constexpr std::string_view kSum = "%r = arith.addi %a, %a : i32";
constexpr std::string_view kTwice =
    "%c = arith.constant 2 : i32 %r = arith.muli %a, %c : i32";
constexpr std::string_view kSquare = "%r = arith.muli %a, %a : i32";
constexpr std::string_view kCall = "%r = func.call @g(%a) : (i32) -> i32";

std::string F(std::string_view body) { return Function("@f", body); }
std::string G(std::string_view body) { return Function("private @g", body); }
std::string H(std::string_view body) { return Function("@h", body); }

std::string Module(std::string_view ops) {
  return absl::StrCat("module {\n  ",
                      absl::StrReplaceAll(ops, {{"\n", "\n  "}}), "\n}\n");
}
std::string Printed(std::string_view title, std::string_view ir) {
  return absl::StrCat("// -----// IR Dump ", title, " //----- //\n", ir, "\n");
}
std::string Before(std::string_view pass, std::string_view ir) {
  return Printed(absl::StrCat("Before Pass (", pass, ")"), ir);
}
std::string After(std::string_view pass, std::string_view ir) {
  return Printed(absl::StrCat("After Pass (", pass, ")"), ir);
}

std::vector<TraceStep> Steps(const std::string& log,
                             const TraceOptions& options = {}) {
  return Trace(FindDumps(log, "log"), options).value();
}

// "PASS[@FUNCTION] VERDICT" for each step.
std::vector<std::string> Rows(const std::string& log,
                              const TraceOptions& options = {}) {
  std::vector<std::string> rows;
  for (const TraceStep& step : Steps(log, options)) {
    rows.push_back(absl::StrCat(step.pass, step.scope.empty() ? "" : "@",
                                step.scope, " ", NameOf(step)));
  }
  return rows;
}

TEST(TraceTest, AfterAllStartsAtTheFirstDump) {
  EXPECT_THAT(Rows(After("a", F(kSum)) + After("b", F(kSum)) +
                   After("c", F(kTwice)) + After("d", F(kSquare))),
              ElementsAre("a@f not shown", "b@f unchanged", "c@f proved",
                          "d@f refuted"));
  EXPECT_EQ(NameOf(Overall(Steps(After("a", F(kSum))))), "unknown");
}

TEST(TraceTest, BeforeAllBlamesThePassThatRan) {
  EXPECT_THAT(Rows(Before("a", Module(F(kSum))) + Before("b", F(kTwice)) +
                   Before("c", Module(F(kSquare)))),
              ElementsAre("a@f proved", "b@f refuted", "c not shown"));
  EXPECT_THAT(Rows(Before("a", F(kSum)) + Before("a", H(kSum)) +
                   Before("b", Module(F(kSquare) + H(kSum)))),
              ElementsAre("a refuted", "b not shown"));
}

TEST(TraceTest, AfterChangeLeavesOutUnchangedPasses) {
  EXPECT_THAT(Rows(Before("a", F(kSum)) + Before("b", F(kSum)) +
                   After("b", F(kSquare))),
              ElementsAre("a@f unchanged", "b@f refuted"));
}

TEST(TraceTest, AChangeBetweenPassesIsBlamedOnNeither) {
  EXPECT_THAT(Rows(Before("a", F(kSum)) + After("a", F(kSum)) +
                   Before("b", F(kSquare)) + After("b", F(kSquare))),
              ElementsAre("a@f unchanged", "a pass before b@f refuted",
                          "b@f unchanged"));
}

TEST(TraceTest, FollowsInterleavedFunctions) {
  const std::string log = Before("a", F(kSum)) + Before("a", H(kSum)) +
                          After("a", H(kSquare)) + After("a", F(kTwice));
  EXPECT_THAT(Rows(log), ElementsAre("a@h refuted", "a@f proved"));
  TraceOptions options;
  options.function = "f";
  EXPECT_THAT(Rows(log, options), ElementsAre("a@f proved"));
  options.function = "absent";
  EXPECT_FALSE(Trace(FindDumps(log, "log"), options).ok());
}

TEST(TraceTest, FindsCalleesInEarlierDumps) {
  const std::string start = After("a", Module(F(kCall) + G(kSum)));
  EXPECT_EQ(Rows(start + After("b", F(kTwice))).back(), "b@f proved");
  EXPECT_EQ(Rows(start + After("b", F(kSquare))).back(), "b@f refuted");
  EXPECT_EQ(Rows(After("a", F(kCall)) + After("b", F(kSum))).back(),
            "b@f unknown");
}

TEST(TraceTest, AChangedCalleeChangesItsCallers) {
  const std::string start = After("a", Module(F(kCall) + G(kSum)));
  TraceOptions only_f;
  only_f.function = "f";
  for (const TraceOptions& options : {TraceOptions(), only_f}) {
    EXPECT_EQ(Rows(start + After("b", G(kTwice)), options).back(),
              "b@g proved");
    EXPECT_EQ(Rows(start + After("b", G(kSquare)), options).back(),
              "b@g refuted");
    EXPECT_EQ(
        Rows(start + After("b", Module(F(kCall) + G(kSquare))), options).back(),
        "b refuted");
  }
}

TEST(TraceTest, AModulePassMayChangeACalleeWithItsCallers) {
  const std::string start = Before("a", Module(F(kCall) + G(kSum)));
  EXPECT_THAT(Rows(start + After("a", Module(F(kSum) + G(kSquare)))),
              ElementsAre("a proved"));
  EXPECT_EQ(Rows(start + Before("b", G(kSquare))).front(), "a@g unknown");
}

TEST(TraceTest, ADroppedPublicFunctionIsUnknown) {
  const std::string start = Before("a", Module(F(kSum) + G(kSum) + H(kSum)));
  EXPECT_THAT(Rows(start + After("a", Module(F(kSum) + H(kSum)))),
              ElementsAre("a unchanged"));
  EXPECT_THAT(Rows(start + After("a", Module(F(kSum)))),
              ElementsAre("a unknown"));
}

TEST(TraceTest, DoesNotConfuseFunctionsOfNestedModules) {
  const std::string start =
      After("a", Module(Module(F(kSum)) + Module(F(kSquare))));
  EXPECT_THAT(Rows(start + After("b", F(kSum)) + After("b", F(kSquare))),
              ElementsAre("a not shown", "b@f unknown", "b@f unknown"));
  EXPECT_EQ(
      Rows(start + After("b", Module(Module(F(kTwice)) + Module(F(kSquare)))))
          .back(),
      "b proved");
  EXPECT_EQ(Rows(start + After("b", Module(Module(F(kSum)) + Module(F(kSum)))))
                .back(),
            "b refuted");
}

TEST(TraceTest, GoesOnPastDumpsThatCannotBeRead) {
  const std::string log =
      After("a", F(kSum)) + After("b", F("%r = foo.bar %a")) +
      After("c", F(kSquare)) + Printed("After D Failed (d)", F(kSquare));
  EXPECT_THAT(Rows(log),
              ElementsAre("a@f not shown", "b@f unknown",
                          "c or an earlier pass@f refuted", "d@f unknown"));
  EXPECT_THAT(std::get<Unknown>(Steps(log)[1].verdict).reason,
              HasSubstr("log:9:8: error: "));
  EXPECT_FALSE(
      Trace(FindDumps(After("a", "func.func @f() {"), "log"), {}).ok());
}

TEST(TraceTest, ADamagedHeaderDoesNotHideAStep) {
  const std::string start = After("a", F(kSum)) + After("b", F(kTwice));
  EXPECT_EQ(Rows(start + "// -----// IR Dump After Pa").back(),
            "a pass unknown");
  EXPECT_EQ(Rows(start + "ter Pass (c) //----- //\n" + F(kSquare)).back(),
            "a pass@f unknown");
  EXPECT_EQ(Rows(start + "// -----\n//===-------===//\n").back(), "b@f proved");
}

TEST(TraceTest, ReadsMessyLogsAndNamesTheirLines) {
  const std::string log = "\xEF\xBB\xBF" +
                          Before("a", F(kSum) + "warning: {\n") + "50%..." +
                          After("a", F(kSquare)) + Module(F(kSum));
  for (const char* newline : {"\n", "\r\n"}) {
    const auto steps = Steps(absl::StrReplaceAll(log, {{"\n", newline}}));
    ASSERT_EQ(steps.size(), 1);
    EXPECT_EQ(steps[0].line, 8);
    EXPECT_EQ(std::get<Refuted>(steps[0].verdict).site.line, 10);
  }
}

TEST(TraceTest, ReportsProgressOnceForEachCheck) {
  TraceOptions options;
  options.threads = 4;
  std::vector<int> left;
  options.progress = [&](int done, int total) { left.push_back(total - done); };
  Steps(After("a", F(kSum)) + After("b", F(kSum)) + After("c", F(kTwice)) +
            After("d", F(kSum)),
        options);
  EXPECT_THAT(left, ElementsAre(2, 1, 0));
}

TEST(TraceTest, OrdersATreeByItsCounters) {
  const std::string tree = testing::TempDir() + "/tree";
  std::filesystem::create_directories(tree + "/f");
  for (const char* name : {"10_d", "9_a", "f/9_10_c", "f/9_2_b"}) {
    ASSERT_TRUE(
        WriteFile(absl::StrCat(tree, "/", name, ".mlir"), After(name, F(kSum)))
            .ok());
  }
  const std::vector<Dump> dumps = ReadDumps(tree).value();
  std::vector<std::string> passes;
  passes.reserve(dumps.size());
  for (const Dump& dump : dumps) passes.push_back(dump.pass);
  EXPECT_THAT(passes, ElementsAre("9_a", "f/9_2_b", "f/9_10_c", "10_d"));
}

}  // namespace
}  // namespace tileproof
