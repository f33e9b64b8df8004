// The programs as a user runs them.

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "e2e_tests/workspace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"

namespace tileproof {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Json = nlohmann::json;

// [[1, 2], [3, 4]] * [[5, 6], [7, 8]] + 1, for examples/matmul.mlir.
constexpr std::string_view kInputs =
    " --input=2x2xf16=1,2,3,4 --input=2x2xf16=5,6,7,8 --input=2x2xf32=1";
constexpr std::string_view kProduct = "2x2xf32=20,23,44,51";

// Each test's folder has `examples` and `testdata` in it.
class CommandLineTest : public Workspace {
 protected:
  CommandLineTest() {
    std::filesystem::create_symlink(root_ / "examples", folder_ / "examples");
    std::filesystem::create_symlink(root_ / "e2e_tests/testdata",
                                    folder_ / "testdata");
  }

  // Keeps standard error apart, in err_.
  int Run(const auto&... command) {
    const int code = Workspace::Run("(", command..., ") 2>.err");
    err_ = Read(".err");
    return code;
  }

  // Writes a copy of a file with one change.
  void Edit(const std::string& from, const std::string& to,
            std::string_view old_text, std::string_view new_text) const {
    std::string text = Read(from);
    CHECK_GT(absl::StrReplaceAll({{old_text, new_text}}, &text), 0);
    Write(to, text);
  }

  std::string err_;
};

TEST_F(CommandLineTest, HelpSucceedsAndMisuseExitsTwo) {
  for (const char* command :
       {"tileproof", "tileproof check", "tileproof trace", "tileproof compile",
        "tileproof run", "tileproof-launch"}) {
    EXPECT_EQ(Run(command, " --help"), 0);
    EXPECT_THAT(out_, StartsWith(absl::StrCat("usage: ", command)));
    EXPECT_EQ(Run(command), 2);
    EXPECT_THAT(err_, HasSubstr("usage: "));
  }
  for (const auto& [words, cause] :
       {std::pair{"prove a b", "no command 'prove'"},
        {"check a b --fast", "no flag --fast"},
        {"run a --expected-output=f32=1", "write --expected_output"},
        {"run testdata/format_1.tpkg", "neither MLIR bytecode nor MLIR text"},
        {"check a b --allow=all", "'all' is not an allowance"},
        {"check a b --timeout=-1", "not a positive time"},
        {"check a b --timeout", "--timeout needs a value"},
        {"check examples/matmul.mlir examples/matmul.mlir --rewrite=tp-none",
         "tp-none"},
        {"check a b --split-input-file=1", "takes no value"},
        {"trace log --threads=0", "not a number from 1"},
        {"trace examples/matmul.mlir", "IR Dump"},
        {"trace examples", "there is no dump"},
        {"check - -", "only one file"},
        {"compile examples/matmul.mlir", "-o PKG"},
        {"compile examples/matmul.mlir -o p --target=gfx1", "gfx1"},
        {"run examples/matmul.mlir --device=tpu", "'tpu' is not a device"},
        {"run examples/matmul.mlir --device=cuda --target=gfx942",
         "needs --device=hip"},
        {"run examples/matmul.mlir --output=c.npy", "@FILE.npy"}}) {
    EXPECT_EQ(Run("tileproof ", words), 2) << words;
    EXPECT_THAT(err_, HasSubstr(cause));
  }
}

TEST_F(CommandLineTest, EachProgramGivesTheVersionAndExamples) {
  for (const char* command :
       {"tileproof", "tileproof check", "tileproof-opt", "tileproof-launch"}) {
    EXPECT_EQ(Run(command, " --version"), 0);
    EXPECT_THAT(out_, ContainsRegex("^tileproof [0-9.]+ .MLIR 21[0-9.]+, Z3"));
    EXPECT_EQ(Run(command, " --help"), 0);
    EXPECT_THAT(out_, HasSubstr("Examples:"));
  }
}

TEST_F(CommandLineTest, BadInputNamesFileLineAndCause) {
  Write("a \"b\".mlir", "func.func @f() {\n  return %x : f32\n}");
  const std::string command = "tileproof check examples/matmul.mlir a*.mlir";
  EXPECT_EQ(Run(command), 2);
  EXPECT_EQ(err_,
            "a \"b\".mlir:2:10: error: use of undeclared SSA value name\n");
  EXPECT_EQ(Run(command, " --format=json"), 2);
  EXPECT_EQ(Json::parse(out_)["error"],
            (Json{{"file", "a \"b\".mlir"},
                  {"line", 2},
                  {"column", 10},
                  {"cause", "use of undeclared SSA value name"}}));
}

TEST_F(CommandLineTest, ProvesRightRewrites) {
  EXPECT_EQ(
      Run("tileproof check examples/matmul.mlir - <examples/matmul_tiled.mlir"),
      0);
  EXPECT_THAT(out_, StartsWith("@matmul is proved\n  assumed: "));
  EXPECT_EQ(Run("tileproof check examples/matmul.mlir "
                "testdata/matmul_dispatched.mlir"),
            0);
  EXPECT_EQ(Run("tileproof check examples/conv_1x1.mlir "
                "testdata/conv_as_matmul.mlir"),
            0);
}

TEST_F(CommandLineTest, RefutesADroppedTailTile) {
  EXPECT_EQ(Run("tileproof check examples/matmul.mlir "
                "examples/matmul_tiled_wrong.mlir"),
            1);
  EXPECT_THAT(out_, AllOf(StartsWith("examples/matmul_tiled_wrong.mlir:13:"),
                          HasSubstr("result 0 differs at [0, 0]"),
                          HasSubstr("%arg0: 1x1xf16")));
}

TEST_F(CommandLineTest, RefutesSwappedGridAxes) {
  Edit("testdata/matmul_dispatched.mlir", "swapped.mlir", "%across, %down",
       "%down, %across");
  EXPECT_EQ(
      Run("tileproof check examples/matmul.mlir swapped.mlir --format=json"),
      1);
  const Json verdict = Json::parse(out_)["functions"][0];
  EXPECT_EQ(verdict["site"]["file"], "swapped.mlir");
  EXPECT_THAT(verdict["site"]["line"].get<int>(),
              AllOf(testing::Ge(9), testing::Le(30)))
      << "the dispatch";
  EXPECT_THAT(verdict["witness"]["kind"].get<std::string>(),
              testing::AnyOf("wrong_element", "undefined"));
}

TEST_F(CommandLineTest, RefutesAWrongReshape) {
  EXPECT_EQ(Run("tileproof check examples/conv_1x1.mlir "
                "testdata/conv_wrong_reshape.mlir --format=json"),
            1);
  const Json verdict = Json::parse(out_)["functions"][0];
  EXPECT_THAT(verdict["site"]["line"].get<int>(), testing::AnyOf(12, 14));
  const Json& witness = verdict["witness"];
  EXPECT_EQ(witness["index"].size(), 4);
  EXPECT_NE(witness["source"]["value"], witness["target"]["value"]);
  EXPECT_NE(witness["source"]["reads"], witness["target"]["reads"]);
}

TEST_F(CommandLineTest, AFunctionWithoutAPartnerIsUnknown) {
  EXPECT_EQ(Run("tileproof check examples/matmul.mlir examples/conv_1x1.mlir"),
            3);
  EXPECT_THAT(out_, HasSubstr("@matmul is unknown"));
}

TEST_F(CommandLineTest, ChecksOneFunctionOrEachPart) {
  const std::string conv = Read("examples/conv_1x1.mlir") + "// -----\n";
  Write("src", conv + Read("examples/matmul.mlir"));
  Write("good", conv + Read("examples/matmul_tiled.mlir"));
  Write("bad", conv + Read("examples/matmul_tiled_wrong.mlir"));
  EXPECT_EQ(Run("tileproof check src bad --function=conv_1x1"), 0) << err_;
  EXPECT_EQ(Run("tileproof check src bad --function=@matmul"), 1);
  EXPECT_EQ(Run("tileproof check src bad --function=absent"), 2);

  Write("src", conv + Read("src"));
  Write("good", conv + Read("good"));
  Write("bad", conv + Read("bad"));
  EXPECT_EQ(Run("tileproof check --split-input-file src good"), 0) << err_;
  EXPECT_EQ(Run("tileproof check --split-input-file src bad"), 1);
  EXPECT_THAT(out_,
              HasSubstr(absl::StrCat(
                  "\nbad:", 2 * std::ranges::count(conv, '\n') + 13, ":13: ")));
  EXPECT_EQ(Run("tileproof check --split-input-file src examples/matmul.mlir"),
            2);
  EXPECT_THAT(err_, HasSubstr("it has 1 part(s), but src has 3"));
}

TEST_F(CommandLineTest, TraceNamesTheFirstWrongPass) {
  EXPECT_EQ(Run("tileproof trace testdata/peeling_wrong.log --threads=1"), 1);
  EXPECT_THAT(out_,
              AllOf(HasSubstr("437 | %2 = scf.for"),
                    HasSubstr("steps: 6 proved, 1 refuted, 1 unchanged\nfirst "
                              "wrong pass: scf-for-loop-peeling")));
  EXPECT_EQ(err_, "") << "progress is for terminals";
  const std::string serial = out_;
  EXPECT_EQ(Run("tileproof trace testdata/peeling_wrong.log --threads=8"), 1);
  EXPECT_EQ(out_, serial);
  EXPECT_EQ(Run("tileproof trace - --format=json <testdata/peeling_wrong.log"),
            1);
  const Json wrong = Json::parse(out_)["first_wrong"];
  EXPECT_EQ(wrong["name"], "scf-for-loop-peeling");
  EXPECT_EQ(wrong["line"], 425);
  EXPECT_EQ(wrong["site"]["line"], 437);
}

TEST_F(CommandLineTest, TracesWhatThePassManagerPrints) {
  Write("right.mlir", R"(
    module attributes {transform.with_named_sequence} {
      func.func @f(%a: tensor<4x4xf32>, %c: tensor<f32>) -> tensor<f32> {
        %r = linalg.reduce { arith.addf } ins(%a : tensor<4x4xf32>)
            outs(%c : tensor<f32>) dimensions = [0, 1]
        return %r : tensor<f32>
      }
      func.func @g(%a: tensor<4x4xf32>, %c: tensor<f32>) -> tensor<f32> {
        %r = call @f(%a, %c) : (tensor<4x4xf32>, tensor<f32>) -> tensor<f32>
        return %r : tensor<f32>
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %op = transform.structured.match ops{["linalg.generic"]} in %root
            : (!transform.any_op) -> !transform.any_op
        %r:2 = transform.structured.tile_using_for %op tile_sizes [2, 0]
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
        transform.yield
      }
    })");
  Edit("right.mlir", "reordered.mlir", "[2, 0]", "[0, 2]");
  auto trace = [&](const char* file, const char* flags, const char* dumps) {
    return Run("rm -rf tree; tileproof-opt ", file,
               " --pass-pipeline='builtin.module(func.func(linalg-generalize-"
               "named-ops),transform-interpreter,func.func(canonicalize),"
               "inline)' --mlir-print-ir-",
               flags, " >log 2>&1 && tileproof trace ", dumps);
  };
  for (const auto& [flags, dumps] :
       {std::pair{"before-all", "log"},
        {"after-all", "log"},
        {"after-all --mlir-print-ir-after-change", "log"},
        {"after-all --mlir-print-ir-module-scope --mlir-print-debuginfo",
         "log"},
        {"after-all --mlir-print-ir-before-all --mlir-print-op-generic", "log"},
        {"after-all --mlir-print-ir-tree-dir=tree", "tree"}}) {
    EXPECT_EQ(trace("right.mlir", flags, dumps), 0) << flags << out_ << err_;
    EXPECT_THAT(out_, ContainsRegex("proved +transform-interpreter"));
    EXPECT_EQ(trace("reordered.mlir", flags, dumps), 1) << flags;
    EXPECT_THAT(out_, HasSubstr("first wrong pass: transform-interpreter"));
    EXPECT_EQ(Run("tileproof trace --allow=reassoc ", dumps), 0)
        << flags << out_;
  }
  EXPECT_EQ(trace("right.mlir",
                  "after-all --mlir-print-ir-tree-dir=tree "
                  "--mlir-print-ir-module-scope",
                  "tree"),
            2);
  EXPECT_THAT(err_, HasSubstr("does not keep the order"));
}

TEST_F(CommandLineTest, TracesTheDumpsOfCompile) {
  ASSERT_EQ(Run("tileproof compile examples/conv_1x1.mlir -o p --dump-dir=d"),
            0);
  EXPECT_EQ(Run("tileproof trace d"), 3);
  EXPECT_THAT(out_ + err_,
              HasSubstr("proved with --allow=reassoc,nsz,contract"));
  EXPECT_EQ(Run("tileproof trace d --allow=reassoc,nsz,contract"), 0);
  EXPECT_THAT(out_, AllOf(ContainsRegex("proved +tp-distribute"),
                          ContainsRegex("proved +build-kernels"),
                          ContainsRegex("proved +tp-refine-buffer-ops")));
}

TEST_F(CommandLineTest, RunsTheExampleAgainstItsSource) {
  ASSERT_EQ(Run("tileproof run examples/conv_1x1.mlir --device=sim"), 0)
      << err_;
  EXPECT_THAT(out_,
              AllOf(ContainsRegex("tp-distribute +proved +[0-9.]+ ms"),
                    HasSubstr("on the emulator"),
                    HasSubstr("matches the source program exactly in 31360")));
}

TEST_F(CommandLineTest, RunChoosesDynamicSizesItself) {
  ASSERT_EQ(Run("tileproof run examples/matmul.mlir --format=json"), 0) << out_;
  const Json comparison =
      Json::parse(out_)["launch"]["outputs"][0]["comparison"];
  EXPECT_EQ(comparison["matches"], true);
  EXPECT_GT(comparison["compared"], 1000);
}

TEST_F(CommandLineTest, RunKeepsLongNarrowSumsExact) {
  Write("long.mlir", R"(
    !a = tensor<8x8000xbf16>
    !b = tensor<8000x8xbf16>
    !c = tensor<8x8xbf16>
    func.func @f(%a: !a, %b: !b, %c: !c) -> !c {
      %r = linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c) -> !c
      return %r : !c
    })");
  EXPECT_EQ(Run("tileproof run long.mlir"), 0) << err_;
  EXPECT_THAT(out_, HasSubstr("exactly in 64 elements"));
}

TEST_F(CommandLineTest, RunTakesScalarsAndComparesWrittenMemrefs) {
  Write("two.mlir", R"(
    !a = memref<?x?xf16, strided<[1, ?], offset: 3>>
    !c = memref<?x?xf32>
    func.func @other() { return }
    func.func @f(%a: !a, %start: f32, %c: !c) {
      linalg.fill ins(%start : f32) outs(%c : !c)
      linalg.matmul ins(%a, %a : !a, !a) outs(%c : !c)
      return
    })");
  EXPECT_EQ(Run("tileproof run two.mlir"), 2);
  EXPECT_THAT(err_, HasSubstr("--function must name one of: other, f"));
  EXPECT_EQ(Run("tileproof run two.mlir --function=@f"), 0) << err_;
  EXPECT_THAT(out_, ContainsRegex("%arg2: .* matches the source program"));
  EXPECT_EQ(Run("tileproof run two.mlir --function=f --input=2x2xf16=1,2,3,4 "
                "--input=f32=0.5 --input=2x2xf32=9"),
            0);
  EXPECT_THAT(out_, HasSubstr("%arg2: 2x2xf32=7.5,10.5,15.5,22.5"));
}

TEST_F(CommandLineTest, RunRefusesASubscriptThatAPackageClamps) {
  Write("gather.mlir", R"(
    func.func @f(%table: tensor<?xf32>, %tokens: tensor<2xindex>) -> tensor<2xf32> {
      %r = tensor.generate {
      ^bb0(%i: index):
        %token = tensor.extract %tokens[%i] : tensor<2xindex>
        %x = tensor.extract %table[%token] : tensor<?xf32>
        tensor.yield %x : f32
      } : tensor<2xf32>
      return %r : tensor<2xf32>
    })");
  constexpr std::string_view kTable = " --input=3xf32=5,6,7 --input=2xindex=";
  EXPECT_EQ(Run("tileproof run gather.mlir", kTable, "2,0"), 0) << err_;
  EXPECT_THAT(out_, HasSubstr("2xf32=7,5"));
  for (const char* tokens : {"0,3", "-1,0"}) {
    EXPECT_EQ(Run("tileproof run gather.mlir", kTable, tokens), 2);
    EXPECT_THAT(err_, HasSubstr("gather.mlir:6:14: error: 'tensor.extract' op "
                                "is undefined on these inputs"));
  }
  ASSERT_EQ(Run("tileproof compile gather.mlir -o p"), 0);
  EXPECT_EQ(Run("tileproof-launch p", kTable, "3,-1"), 0);
  EXPECT_THAT(out_, HasSubstr("2xf32=7,5"));
}

TEST_F(CommandLineTest, PathsAreTheUsersUnderBazelRun) {
  EXPECT_EQ(Run("BUILD_WORKING_DIRECTORY=examples tileproof check matmul.mlir "
                "matmul.mlir"),
            0);
  EXPECT_EQ(Run("BUILD_WORKING_DIRECTORY=examples tileproof-opt matmul.mlir"),
            0);
}

TEST_F(CommandLineTest, CompilesThenLaunches) {
  ASSERT_EQ(Run("tileproof compile examples/matmul.mlir -o p --dump-dir=dump"),
            0)
      << err_;
  EXPECT_EQ(Run("grep -rl --include='*.s' v_mfma dump"), 0);
  EXPECT_EQ(Run("tileproof-launch p", kInputs), 0);
  EXPECT_THAT(out_, HasSubstr(kProduct));
  EXPECT_EQ(Run("tileproof-launch p --output=@c.npy --expected_output=",
                kProduct, kInputs),
            0);
  EXPECT_EQ(Run("tileproof-launch p --expected_output=@c.npy", kInputs), 0);
  EXPECT_EQ(
      Run("tileproof-launch p --expected_output=2x2xf32=20,23,45,51", kInputs),
      1);
  EXPECT_THAT(out_, HasSubstr("[1, 0] is 44, not 45"));

  ASSERT_EQ(Run("tileproof compile - -o again <examples/matmul.mlir"), 0);
  EXPECT_TRUE(Read("p") == Read("again"));
}

TEST_F(CommandLineTest, FailuresLeaveOutputsUntouched) {
  ASSERT_EQ(Run("tileproof compile examples/matmul.mlir -o p"), 0);
  Write("kept", "old");
  Write("bad.mlir", "func.func @f(");
  Write("damaged", Read("p").substr(0, 2000));
  EXPECT_EQ(Run("tileproof compile bad.mlir -o kept"), 2);
  Write("own.mlir", Read("examples/matmul.mlir"));
  EXPECT_EQ(Run("tileproof compile own.mlir -o ./own.mlir"), 2);
  EXPECT_EQ(Read("own.mlir"), Read("examples/matmul.mlir"));
  EXPECT_EQ(Run("tileproof compile examples/matmul.mlir -o kept --timeout=1ns"),
            3);
  EXPECT_EQ(Run("tileproof compile examples/matmul.mlir -o /dev/full"), 2);
  EXPECT_THAT(err_, HasSubstr("No space left on device"));
  EXPECT_EQ(Run("tileproof-launch damaged --output=@kept", kInputs), 2);
  EXPECT_THAT(err_, StartsWith("damaged: error: the package is damaged"));
  EXPECT_EQ(Run("tileproof-launch p --output=@kept --input=2x3xf16=1 "
                "--input=4x2xf16=1 --input=2x2xf32=0"),
            2);
  EXPECT_THAT(err_, AllOf(HasSubstr("size(%arg0, 1) is 3"),
                          HasSubstr("size(%arg1, 0) is 4")));
  EXPECT_EQ(Read("kept"), "old");
}

TEST_F(CommandLineTest, RunsEachModelInAFewKernels) {
  for (const auto& [model, kernels] :
       {std::pair{"mlp", "2\n"}, {"attention", "5\n"}, {"bottleneck", "3\n"}}) {
    ASSERT_EQ(Run("tileproof run examples/", model, ".mlir >report"), 0)
        << err_;
    ASSERT_EQ(Run("grep -c 'workgroups of' report"), 0);
    EXPECT_EQ(out_, kernels) << model;
  }
}

TEST_F(CommandLineTest, ProvesThatAPackageHoldsTheProgramsConstants) {
  ASSERT_EQ(Run("tileproof compile testdata/weights.mlir -o p --dump-dir=d"), 0)
      << err_;
  EXPECT_EQ(Run("tileproof trace d"), 0) << out_;
  EXPECT_EQ(Run("find d -type f | xargs sed -i s/ABC/ABD/; tileproof trace d"),
            3)
      << out_;
}

TEST_F(CommandLineTest, RefusesToCompileAnElidedConstant) {
  Edit("testdata/weights.mlir", "elided.mlir", "dense<[65, 66, 67]>",
       "dense_resource<__elided__>");
  EXPECT_EQ(Run("tileproof compile elided.mlir -o p"), 2);
  EXPECT_THAT(err_, HasSubstr("elided.mlir:2:14: error: 'arith.constant' op"));
}

TEST_F(CommandLineTest, LaunchesAPackageOfTheSecondFormat) {
  EXPECT_EQ(Run("tileproof-launch testdata/format_2.tpkg --input=3xi8=1 "
                "--expected_output=3xi8=66,67,68"),
            0)
      << err_;
}

TEST_F(CommandLineTest, LaunchesAPackageOfTheFirstFormat) {
  EXPECT_EQ(Run("tileproof-launch testdata/format_1.tpkg --expected_output=",
                kProduct, kInputs),
            0)
      << err_;
}

// By the clock of these stand-ins for HIP and CUDA, each workgroup takes a
// microsecond.
class TimingTest : public CommandLineTest {
 protected:
  TimingTest() {
    std::filesystem::create_symlink(root_ / "runtime/hip/libfake_hip.so",
                                    folder_ / "libamdhip64.so");
    std::filesystem::create_symlink(root_ / "runtime/cuda/libfake_cuda.so",
                                    folder_ / "libcuda.so.1");
    Write("m.mlir", R"(
func.func @f(%a: tensor<64x64xf16>, %c: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<64x64xf16>, tensor<64x64xf16>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
})");
  }

  static constexpr std::string_view kOnGpu = "LD_LIBRARY_PATH=$PWD ";
};

TEST_F(TimingTest, BenchmarkGivesTheDevicesTimeAfterAWarmUp) {
  ASSERT_EQ(Run("tileproof compile m.mlir -o m.tpkg"), 0) << err_;
  ASSERT_EQ(Run(kOnGpu, "tileproof-launch m.tpkg --benchmark"), 0) << err_;
  EXPECT_THAT(out_, HasSubstr("2x2x1 workgroups of 256x1x1 threads, 4.00 us"));
  ASSERT_EQ(Run(kOnGpu, "tileproof run m.mlir --benchmark --format=json"), 0);
  EXPECT_NEAR(
      Json::parse(out_)["launch"]["kernels"][0]["seconds"].get<double>(), 4e-6,
      1e-8);
}

TEST_F(TimingTest, CudaTakesItsOwnTarget) {
  ASSERT_EQ(Run(kOnGpu, "tileproof run m.mlir --device=cuda --benchmark"), 0)
      << err_;
  EXPECT_THAT(out_, AllOf(HasSubstr("GPU 1"), HasSubstr(".00 us")));
}

TEST_F(TimingTest, AFailedCallLeavesTheOutputAsItWas) {
  Write("c.npy", "earlier");
  for (const auto& [device, call] : {std::pair{"hip", "hipDeviceSynchronize"},
                                     {"cuda", "cuMemcpyDtoH_v2"},
                                     {"cuda", "cuEventElapsedTime"}}) {
    EXPECT_EQ(Run(kOnGpu, "TILEPROOF_FAKE_FAILING=", call,
                  " tileproof run m.mlir --benchmark --output=@c.npy --device=",
                  device),
              2);
    EXPECT_THAT(err_, HasSubstr(absl::StrCat(call, " failed with ")));
    EXPECT_EQ(Read("c.npy"), "earlier");
  }
}

TEST_F(TimingTest, TuningWritesBackTheFastestAndCompilesIt) {
  const std::string source = Read("m.mlir");
  ASSERT_EQ(Run(kOnGpu, "tileproof compile m.mlir -o m.tpkg --format=json ",
                "--tune --tuned-output=t.mlir"),
            0)
      << out_;
  const Json tuning = Json::parse(out_)["tuning"];
  const Json& winner = tuning["winner"];
  EXPECT_LT(winner["seconds"], tuning["candidates"][0]["seconds"]);
  for (const Json& candidate : tuning["candidates"]) {
    EXPECT_LE(winner["seconds"], candidate.at("seconds"));
  }
  EXPECT_EQ(Read("m.mlir"), source);
  EXPECT_THAT(Read("t.mlir"),
              AllOf(HasSubstr("lowering_config = " +
                              winner["lowering_configs"][0].get<std::string>()),
                    HasSubstr("translation_info = " +
                              winner["translation_info"].get<std::string>())));
  ASSERT_EQ(Run("tileproof compile t.mlir -o t.tpkg && cmp m.tpkg t.tpkg"), 0);
  EXPECT_EQ(Run("tileproof run t.mlir --device=sim"), 0) << out_;
}

TEST_F(TimingTest, RefusesWhatWouldMisleadOrDestroy) {
  EXPECT_EQ(
      Run("HIP_VISIBLE_DEVICES=-1 tileproof compile m.mlir -o m.tpkg --tune"),
      2);
  EXPECT_THAT(err_, HasSubstr("timing needs a real gfx942 GPU"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "m.tpkg"));
  EXPECT_EQ(Run("tileproof run m.mlir --benchmark --device=sim"), 2);
  EXPECT_THAT(err_, HasSubstr("timing needs a real gfx942 GPU"));
  EXPECT_EQ(Run(kOnGpu, "tileproof run examples/matmul.mlir --benchmark"), 2);
  EXPECT_THAT(err_, HasSubstr("needs --input"));
  EXPECT_EQ(
      Run(kOnGpu,
          "tileproof compile m.mlir -o m.tpkg --tune --tuned-output=./m.mlir"),
      2);
  EXPECT_THAT(err_, HasSubstr("needs a file of its own"));
}

}  // namespace
}  // namespace tileproof
