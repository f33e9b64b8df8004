// The programs past their limits, interrupted, or unable to write.

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "e2e_tests/workspace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace tileproof {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr std::string_view kHeader =
    "// -----// IR Dump After A (a) //----- //\n";
constexpr std::string_view kEasy =
    "func.func @easy(%x: f32) -> f32 {\n  return %x : f32\n}\n";

std::string Repeat(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

// @hard does 2^40 additions.
std::string Doubling() {
  std::string text = R"(func.func private @g0(%x: f32) -> f32 {
  %y = arith.addf %x, %x : f32
  return %y : f32
}
)";
  for (int i = 1; i <= 40; ++i) {
    text += absl::Substitute(R"(func.func $0(%x: f32) -> f32 {
  %y = call @g$1(%x) : (f32) -> f32
  %z = call @g$1(%y) : (f32) -> f32
  return %z : f32
}
)",
                             i < 40 ? absl::StrCat("private @g", i) : "@hard",
                             i - 1);
  }
  return text;
}

class Faults : public Workspace {
 protected:
  Faults() {
    Write("easy.mlir", kEasy);
    CHECK_EQ(
        Run("cp '", root_.string(), "'/examples/matmul*.mlir . && mkdir out"),
        0);
  }

  std::string Outputs() {
    Run("find out -type f | sort | xargs -r cksum");
    return out_;
  }
};

TEST_F(Faults, EveryCommandRefusesDeepNesting) {
  const std::string deep = Repeat("module {\n", 200000) + Repeat("}\n", 200000);
  Write("deep.mlir", deep);
  Write("deep.log", absl::StrCat(kHeader, kEasy, kHeader, deep));
  for (const char* command :
       {"tileproof check easy.mlir deep.mlir", "tileproof trace deep.log",
        "tileproof compile deep.mlir -o a", "tileproof run deep.mlir",
        "tileproof-opt deep.mlir"}) {
    EXPECT_EQ(Run(command), 2) << command;
    EXPECT_THAT(out_, HasSubstr("nested deeper than the limit of 512"));
  }
}

// To MLIR the slashes are no comment. The ulimit keeps the stack small.
TEST_F(Faults, NestingThatEndsTheReadersStackIsAnError) {
  Write("deep.mlir", "module attributes {a.b = #a.b<c//>, a.c = " +
                         std::string(4000000, '['));
  EXPECT_EQ(Run("ulimit -v 2000000; tileproof check easy.mlir deep.mlir "
                "--format=json"),
            2);
  EXPECT_THAT(out_, AllOf(HasSubstr(R"("file": "deep.mlir")"),
                          HasSubstr("nested too deeply")));
}

TEST_F(Faults, AForeignOpIsUnknownInACheckAndAnErrorForPasses) {
  Write("a.mlir", absl::StrCat(kEasy, R"(func.func @f() {
  "my.op"() : () -> ()
  return
})"));
  EXPECT_EQ(Run("tileproof check a.mlir a.mlir"), 3);
  EXPECT_THAT(out_, AllOf(HasSubstr("@easy is proved"), HasSubstr("a.mlir:5:3"),
                          HasSubstr("'my.op'")));
  for (const char* command : {"tileproof run a.mlir", "tileproof-opt a.mlir"}) {
    EXPECT_EQ(Run(command), 2);
    EXPECT_THAT(out_, HasSubstr("a.mlir:5:3: error: 'my.op' op is of a"));
  }
}

TEST_F(Faults, ALimitStopsOneFunctionAndNotTheNext) {
  Write("a.mlir", absl::StrCat(Doubling(), kEasy));
  EXPECT_EQ(Run("tileproof check a.mlir a.mlir --memory-limit=24M"), 3);
  EXPECT_THAT(out_,
              AllOf(HasSubstr("no answer within the memory limit of 24 MiB"),
                    HasSubstr("@easy is proved")));
  EXPECT_EQ(Run("tileproof check a.mlir a.mlir --timeout=5ms --function=hard"),
            3);
  EXPECT_THAT(out_, HasSubstr("no answer within 5ms"));
}

TEST_F(Faults, TheTimeoutIsForAllFunctionsTogether) {
  std::string text = Doubling();
  for (int i = 0; i < 3; ++i) {
    text += absl::Substitute(R"(func.func @also$0(%x: f32) -> f32 {
  %y = call @hard(%x) : (f32) -> f32
  return %y : f32
}
)",
                             i);
  }
  Write("a.mlir", text);
  EXPECT_EQ(Run("tileproof check a.mlir a.mlir --timeout=200ms | grep -c "
                "'within 200ms for the whole check'"),
            0);
  EXPECT_EQ(out_, "4\n");
  for (const char* flags :
       {"--function-timeout=5ms", "--timeout=1h --function-timeout=5ms",
        "--function-timeout=5ms --timeout=1h"}) {
    EXPECT_EQ(Run("tileproof check a.mlir a.mlir ", flags,
                  " | grep -c 'within 5ms$'"),
              0);
    EXPECT_EQ(out_, "4\n") << flags;
  }
}

TEST_F(Faults, CallsThatDoubleAreNotInlinedWithoutEnd) {
  Write("a.mlir", Doubling());
  EXPECT_EQ(Run("tileproof compile a.mlir -o a --memory-limit=1G"), 2);
  EXPECT_THAT(out_, HasSubstr("would grow by more than 131072 ops"));
}

TEST_F(Faults, ATimeoutStopsACompilationInUnknown) {
  EXPECT_EQ(Run("tileproof compile matmul.mlir -o out/a --timeout=1us"), 3);
  EXPECT_THAT(out_, HasSubstr("no answer within 1us"));
  EXPECT_EQ(Outputs(), "");
}

TEST_F(Faults, AFullDiskLeavesEveryOutputAsItWas) {
  constexpr std::string_view kCheck =
      "tileproof check matmul.mlir matmul_tiled_wrong.mlir ";
  constexpr std::string_view kLaunch =
      "tileproof-launch out/a.tpkg --input=32x1xf16=1 --input=1x32xf16=1 "
      "--input=32x32xf32=1 ";
  for (const std::string& command :
       {std::string("tileproof compile matmul.mlir -o out/a.tpkg"),
        std::string(
            "tileproof compile matmul.mlir -o /dev/null --dump-dir=out"),
        std::string("tileproof-opt matmul_tiled.mlir -o out/a.mlir"),
        absl::StrCat(kLaunch, "--output=@out/a.npy"),
        absl::StrCat(kCheck, "--junit=out/a.xml --report=out/a.html"),
        absl::StrCat(kCheck, "--reproducer=out"),
        absl::StrCat(kCheck, "--dump-smt=out")}) {
    ASSERT_LE(Run(command), 1) << out_;
    const std::string before = Outputs();
    EXPECT_EQ(Run("ulimit -f 0; ", command), 2) << command;
    EXPECT_THAT(out_, HasSubstr("error: cannot write: File too large"));
    EXPECT_EQ(Outputs(), before) << command;
  }
}

TEST_F(Faults, LostStandardOutputIsAnError) {
  for (const char* command :
       {"tileproof check easy.mlir easy.mlir", "tileproof-opt easy.mlir",
        "tileproof check easy.mlir easy.mlir --format=json"}) {
    // Descriptor 4 is a pipe that nobody reads.
    for (const char* output : {">/dev/full", ">&4", ">&-"}) {
      EXPECT_EQ(Run("rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; ",
                    command, output),
                2)
          << command << output;
      EXPECT_THAT(out_, HasSubstr("cannot write"));
    }
  }
  EXPECT_EQ(Run("tileproof-launch --help >/dev/full"), 2);
}

// The program waits to open the pipe while its first report is a draft.
TEST_F(Faults, AnInterruptLeavesEveryOutputAsItWas) {
  Write("out/a.html", "old");
  const std::string before = Outputs();
  for (const auto& [signal, code] : {std::pair("INT", 130), {"TERM", 143}}) {
    EXPECT_EQ(Run("rm -f pipe; mkfifo pipe; env --default-signal tileproof "
                  "check easy.mlir easy.mlir --report=out/a.html --junit=pipe &"
                  "until [ -n \"$(find out -name '*.part')\" ]; do sleep 0.05; "
                  "done; kill -",
                  signal, " $!; wait $!"),
              code);
    EXPECT_THAT(out_,
                HasSubstr(absl::StrCat("error: interrupted by SIG", signal)));
    EXPECT_EQ(Outputs(), before);
  }
}

TEST_F(Faults, ThreadsChangeNoPackageAndNoVerdict) {
  for (const char* threads : {"1", "5"}) {
    ASSERT_EQ(Run(absl::Substitute(
                  "tileproof compile matmul.mlir -o $0.tpkg --threads=$0 "
                  "--dump-dir=out && tileproof trace out --threads=$0 "
                  "--format=json | grep -v seconds >$0.json",
                  threads)),
              0)
        << out_;
  }
  EXPECT_EQ(Run("cmp 1.tpkg 5.tpkg && diff 1.json 5.json"), 0) << out_;
  EXPECT_THAT(Read("1.json"), HasSubstr("proved"));
}

}  // namespace
}  // namespace tileproof
