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

// An op whose region holds `ops`.
std::string Around(std::string_view head, std::string_view ops) {
  return absl::StrCat(head, " {\n  ",
                      absl::StrReplaceAll(ops, {{"\n", "\n  "}}), "\n}\n");
}

std::string Module(std::string_view ops) { return Around("module", ops); }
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

TEST(TraceTest, ALogThatIsNotReadInTimeIsUnknown) {
  TraceOptions options;
  options.check.deadline = Deadline(absl::Seconds(1), absl::UnixEpoch());
  EXPECT_THAT(Rows(After("a", F(kSum)) + After("b", F(kTwice)), options),
              ElementsAre("the rest of the log unknown"));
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
  EXPECT_EQ(Rows(start + absl::StrReplaceAll(After("c", ""), {{" ", "\u00a0"}}))
                .back(),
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

TEST(TraceTest, ALogThatBreaksOffIsUnknown) {
  EXPECT_THAT(Rows(Before("a", F(kSum)) + After("a", F(kTwice)) +
                   Before("b", F(kTwice))),
              ElementsAre("a@f proved", "b@f unknown"));
  EXPECT_EQ(
      Rows(After("a", F(kSum)) + After("b", F(kTwice)) + After("c", "")).back(),
      "c unknown");
  // Here a pass that changes nothing has no dump after it.
  EXPECT_EQ(Rows(Before("a", F(kSum)) + Before("b", F(kSum)) +
                 After("b", F(kTwice)) + Before("c", F(kTwice)))
                .back(),
            "c@f not shown");
}

TEST(TraceTest, ReadsTheHeadersOfLaterMlir) {
  EXPECT_THAT(Rows(Printed("After A: a", F(kSum)) +
                   Printed("After B: b{x=1 y={cse(z)}}", F(kSquare)) +
                   Printed("After C Failed: c", F(kSquare))),
              ElementsAre("a@f not shown", "b@f refuted", "c@f unknown"));
}

TEST(TraceTest, SaysWhatItAssumesOfElidedConstants) {
  auto f = [](std::string_view body) {
    return F(absl::StrCat(
        "%t = arith.constant dense_resource<__elided__> : tensor<i32> "
        "%w = tensor.extract %t[] : tensor<i32> %r = ",
        body, " : i32"));
  };
  std::string log = After("a", f("arith.addi %a, %w")) + After("b", H(kSum)) +
                    After("c", f("arith.addi %a, %w"));
  EXPECT_THAT(std::get<Proved>(Overall(Steps(log))).assumptions,
              ElementsAre(HasSubstr("elided")));
  log += After("d", f("arith.addi %w, %a"));
  EXPECT_EQ(Rows(log).back(), "d@f unknown");
  TraceOptions options;
  options.check.assume_same_elided = true;
  EXPECT_EQ(Rows(log, options).back(), "d@f proved");
}

TEST(TraceTest, OneUnreadableFunctionDoesNotHideAnother) {
  auto foreign = [](std::string_view op) {
    return H(absl::StrCat("%r = ", op));
  };
  EXPECT_THAT(
      Rows(After("a", Module(F(kSum) + H(kSum))) +
           After("b", Module(F(kSum) + foreign("foo.bar"))) +
           After("c", foreign("foo.bar")) +
           After("d", Module(F(kTwice) + foreign("foo.bar"))) +
           After("e", Module(F(kSum) + foreign("foo.baz"))) +
           After("f", Module(F(kSquare) + foreign("foo.qux"))) +
           After("g", Module(F(kSquare) + H(kTwice)))),
      ElementsAre("a not shown", "b unknown", "c@h unchanged", "d proved",
                  "e unknown", "f refuted", "g or an earlier pass proved"));
}

// Stores its workgroup's id at that place, or does so for 4 in a loop.
std::string Dispatch(bool has_loop, std::string_view value = "%i") {
  return Around(
      "func.func @d()",
      absl::StrCat(
          "%m = hal.interface.binding.subspan binding(0) : memref<4xindex>\n"
          "%zero = arith.constant 0 : index\n",
          has_loop ? "scf.forall (%i) in (4) { "
                   : "%i = hal.interface.workgroup.id[0] : index\n",
          "memref.store ", value, ", %m[%i] : memref<4xindex>",
          has_loop ? " }" : "", "\nreturn"));
}

std::string Variant(std::string_view count, std::string_view function) {
  std::string exported = "hal.executable.export public @d ordinal(0)\n";
  if (!count.empty()) {
    exported = Around(
        "hal.executable.export public @d ordinal(0) count(%d: !hal.device)",
        absl::StrCat("%x = arith.constant ", count,
                     " : index\n%one = arith.constant 1 : index\n"
                     "hal.return %x, %one, %one : index, index, index"));
  }
  return Around("hal.executable.variant public @cpu",
                exported + Around("builtin.module", function));
}

TEST(TraceTest, FollowsADispatchThroughEachLevelOfItsExecutable) {
  const std::string start = After(
      "a",
      Module(Around("hal.executable private @e", Variant("", Dispatch(true))) +
             H("%r = stream.foreign")));
  const std::string log = start + After("b", Module(Dispatch(true))) +
                          After("c", Variant("4", Dispatch(false)));
  EXPECT_THAT(Rows(log),
              ElementsAre("a unknown", "b unchanged", "c@cpu proved"));
  EXPECT_EQ(Rows(log + After("d", Dispatch(false, "%zero"))).back(),
            "d@d refuted");
  EXPECT_EQ(Rows(log + After("d", Variant("3", Dispatch(false)))).back(),
            "d@cpu refuted");
  EXPECT_EQ(Rows(start + After("b", Dispatch(false))).back(), "b@d unknown");
}

TEST(TraceTest, FindsAnExecutableInAnEarlierDump) {
  constexpr std::string_view kType =
      "!iree_tensor_ext.dispatch.tensor<writeonly:tensor<i32>>";
  auto body = [&](std::string_view compute) {
    return Around(
        absl::StrCat("func.func @d(%a: i32, %out: ", kType, ")"),
        absl::StrCat(
            compute,
            "\n%t = tensor.from_elements %r : tensor<i32>\n"
            "iree_tensor_ext.dispatch.tensor.store %t, %out, offsets = "
            "[], sizes = [], strides = [] : tensor<i32> -> ",
            kType, "\nreturn"));
  };
  auto executable = [&](std::string_view compute) {
    return Around("flow.executable private @e",
                  "flow.executable.export public @d\n" +
                      Around("builtin.module", body(compute)));
  };
  const std::string host =
      F("%t = flow.dispatch @e::@d(%a) : (i32) -> tensor<i32> "
        "%r = tensor.extract %t[] : tensor<i32>");
  const std::string start = After("a", Module(executable(kSum) + host));
  for (const auto& [compute, verdict] :
       {std::pair(kTwice, "proved"), {kSquare, "refuted"}}) {
    for (const std::string& dump :
         {F(compute), body(compute), executable(compute)}) {
      EXPECT_EQ(NameOf(Steps(start + After("b", dump)).back()), verdict)
          << dump;
    }
  }
}

TEST(TraceTest, DoesNotRefuteWhatAnUnreadHostMayJustify) {
  auto dispatch = [](std::string_view bounds) {
    return Around(
        "func.func @d(%b: !stream.binding, %n: index)",
        absl::StrCat("%m = util.assume.int %n<", bounds, "> : index\nreturn"));
  };
  auto whole = [&](std::string_view bounds) {
    return Module(Around("stream.executable private @e",
                         Around("builtin.module", dispatch(bounds))) +
                  H("%r = stream.foreign"));
  };
  const std::string start = After("a", whole("umax = 9"));
  EXPECT_EQ(Rows(start + After("b", whole("umax = 10"))).back(), "b proved");
  EXPECT_EQ(Rows(start + After("b", whole("umax = 0"))).back(), "b unknown");
  EXPECT_EQ(Rows(start + After("b", dispatch("umax = 0"))).back(),
            "b@d refuted");
}

TEST(TraceTest, ReadsALogWhoseLinesEndInCarriageReturns) {
  const std::string path = testing::TempDir() + "/log";
  ASSERT_TRUE(WriteFile(path, absl::StrReplaceAll(
                                  After("a", F(kSum)) + After("b", F(kSquare)),
                                  {{"\n", "\r"}}))
                  .ok());
  const auto steps = Trace(ReadDumps(path).value(), {}).value();
  EXPECT_EQ(std::get<Refuted>(steps.back().verdict).site.line, 9);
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
