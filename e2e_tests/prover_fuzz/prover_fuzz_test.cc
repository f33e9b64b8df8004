#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "e2e_tests/prover_fuzz/campaign.h"
#include "e2e_tests/prover_fuzz/generator/generate.h"
#include "e2e_tests/prover_fuzz/isolate.h"
#include "e2e_tests/prover_fuzz/judge.h"
#include "e2e_tests/prover_fuzz/modules.h"
#include "e2e_tests/prover_fuzz/native.h"
#include "e2e_tests/prover_fuzz/rewrite.h"
#include "e2e_tests/prover_fuzz/shrink.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "support/file.h"
#include "verify/check.h"

namespace tileproof::fuzz {
namespace {

// No upstream pass knows the stand-ins for IREE's dialects or tp.dispatch, and
// mlir-runner cannot run them. verify/tests has their cases.
const std::set<std::string> kDialectsLeftOut = {
    "flow",   "hal", "iree_codegen", "iree_tensor_ext", "iree_vector_ext",
    "stream", "tp",  "util"};

std::set<std::string> SupportedOps() {
  std::set<std::string> ops;
  const std::string page = ReadFile("docs/ops.md", 1 << 20).value();
  for (std::string_view line : absl::StrSplit(page, '\n')) {
    if (!line.starts_with("| `")) continue;
    const std::vector<std::string> words =
        absl::StrSplit(line, absl::ByAnyChar("|`, "), absl::SkipEmpty());
    if (kDialectsLeftOut.contains(words[0])) continue;
    for (size_t i = 1; i < words.size(); ++i)
      ops.insert(words[0] + "." + words[i]);
  }
  return ops;
}

TEST(GeneratorTest, MakesValidProgramsOfEverySupportedOp) {
  std::set<std::string> missing = SupportedOps();
  ASSERT_GT(missing.size(), 300);
  for (uint64_t seed = 0; seed < 20'000 && !missing.empty(); ++seed) {
    const std::string text = Generate(seed);
    const Module module = Parse(text);
    ASSERT_TRUE(module) << "seed " << seed << "\n" << text;
    for (mlir::Operation* op : VisibleOps(*module))
      missing.erase(op->getName().getStringRef().str());
  }
  EXPECT_THAT(missing, testing::IsEmpty());
}

TEST(CampaignTest, FindsNoFaultInASlice) {
  Report report = RunSeeds(0, 60, {});
  for (const NamedFile& file : report.cases) {
    EXPECT_FALSE(IsFault(absl::StrReplaceAll(
        file.name.substr(0, file.name.rfind('-')), {{"-", " "}})))
        << file.name << "\n"
        << file.contents;
  }
  std::map<std::string, int64_t>& tally = report.tally;
  EXPECT_GT(tally["rewrites proved"], 150);
  EXPECT_GT(tally["mutants refuted"], 80);
  EXPECT_GT(tally["programs: agrees"], 250);
  EXPECT_LT(tally["rewrites unknown"] + tally["mutants unknown"], 25);
}

constexpr char kProgram[] = R"(
  func.func @f(%a: tensor<?xi32>, %x: f32) -> (tensor<?xi32>, f32) {
    %b = arith.muli %a, %a : tensor<?xi32>
    %c = arith.addi %b, %a : tensor<?xi32>
    %y = arith.negf %x : f32
    return %c, %y : tensor<?xi32>, f32
  })";

Pair Edited(std::string_view from, std::string_view to) {
  return {kProgram, absl::StrReplaceAll(kProgram, {{from, to}}), {}, ""};
}

TEST(AuditTest, CatchesAFalseProofAndShrinksIt) {
  EXPECT_EQ(Audit(Edited("%b, %a", "%a, %b"), Proved{}).outcome, kProved);
  const auto is_caught = [](const Pair& pair) {
    return Audit(pair, Proved{}).outcome == kFalseProof;
  };
  const Pair wrong = Edited("addi", "subi");
  ASSERT_TRUE(is_caught(wrong));
  const Pair small = Shrink(wrong, is_caught);
  EXPECT_TRUE(is_caught(small));
  EXPECT_THAT(small.source,
              testing::Not(testing::AnyOf(testing::HasSubstr("f32"),
                                          testing::HasSubstr("muli"))));
}

TEST(AuditTest, CatchesAFalseRefutation) {
  const Pair wrong = Edited("addi", "subi");
  const Verdict refuted =
      Overall(Check(*Parse(wrong.source), *Parse(wrong.target), {}).value());
  EXPECT_EQ(Audit(wrong, refuted).outcome, kRefuted);
  EXPECT_EQ(Audit(Edited("%b, %a", "%a, %b"), refuted).outcome,
            kFalseRefutation);
}

TEST(AuditTest, TakesEitherZeroForTheOtherUnderNsz) {
  const auto program = [](std::string_view last) {
    return absl::StrCat(R"(
      func.func @f() -> f32 {
        %one = arith.constant 1.0 : f32
        %plus = arith.constant 0.0 : f32
        %minus = arith.constant -0.0 : f32
        %either = arith.maxnumf %plus, %minus : f32
        return )",
                        last, " : f32 }");
  };
  const Pair wrong{program("%one"), program("%either"), {.nsz = true}, ""};
  EXPECT_EQ(JudgeAll({wrong})[0].outcome, kRefuted);
}

Exercise ExerciseOf(const std::string& program) {
  const Judgement judgement = Audit({program, program, {}, ""}, Proved{});
  return {program, {judgement.calls.begin(), judgement.calls.end()}};
}

TEST(RunnerTest, CatchesCompiledCodeThatDiffers) {
  // The lowering pads the first row to four lanes.
  const std::string padded = R"(
    func.func @f(%m: memref<2x3xi32>) -> i32 {
      %roomy = memref.alloca() : memref<4x3xi32>
      %zero = arith.constant 0 : i32
      linalg.fill ins(%zero : i32) outs(%roomy : memref<4x3xi32>)
      %top = memref.reinterpret_cast %roomy to offset: [0], sizes: [2, 3],
          strides: [3, 1] : memref<4x3xi32> to memref<2x3xi32>
      memref.copy %m, %top : memref<2x3xi32> to memref<2x3xi32>
      %cast = vector.type_cast %top : memref<2x3xi32> to memref<vector<2x3xi32>>
      %v = memref.load %cast[] : memref<vector<2x3xi32>>
      %x = vector.extract %v[1, 0] : i32 from vector<2x3xi32>
      return %x : i32
    })";
  const std::vector<Comparison> comparisons =
      CompareWithRunner({ExerciseOf(kProgram), ExerciseOf(padded)});
  EXPECT_EQ(comparisons[0].outcome, kAgrees);
  EXPECT_GT(comparisons[0].elements, 4);
  EXPECT_EQ(comparisons[1].outcome, kDiffers);
}

TEST(RunnerTest, ConfirmsEachFaultOfTheLastLowering) {
  const std::string cases =
      ReadFile("e2e_tests/prover_fuzz/lowering_faults.mlir", 1 << 20).value();
  for (std::string_view text : absl::StrSplit(cases, "// -----")) {
    const Comparison comparison =
        CompareWithRunner({ExerciseOf(std::string(text))})[0];
    EXPECT_EQ(comparison.outcome, kMeetsKnownFault) << text;
  }
}

// The program of a case, and what its step makes of it.
Pair Rewritten(std::string_view text) {
  constexpr std::string_view kStep = "// step: ";
  const size_t start = text.find(kStep) + kStep.size();
  const std::string step(text.substr(start, text.find('\n', start) - start));
  const Module module = Parse(text);
  const std::string source = Print(*module);
  EXPECT_TRUE((Rewrite{*module, VisibleOps(*module)[0], step}.Apply())) << step;
  return {source, Print(*module), {}, step};
}

TEST(RunnerTest, ConfirmsEachFaultOfAnUpstreamPass) {
  const std::string cases =
      ReadFile("e2e_tests/prover_fuzz/upstream_faults.mlir", 1 << 20).value();
  std::vector<Pair> pairs;
  for (std::string_view text : absl::StrSplit(cases, "// -----"))
    pairs.push_back(Rewritten(text));
  const std::vector<Judgement> judgements = JudgeAll(pairs);
  std::vector<Exercise> exercises;
  for (auto [pair, judgement] : llvm::zip(pairs, judgements)) {
    EXPECT_EQ(judgement.outcome, kRefuted) << pair.recipe;
    EXPECT_THAT(judgement.reason, testing::HasSubstr("differs")) << pair.recipe;
    exercises.push_back(
        {pair.target, {judgement.calls.begin(), judgement.calls.end()}});
  }
  // A source's lowering may run the very pass, so only the target is run.
  const std::vector<Comparison> comparisons = CompareWithRunner(exercises);
  for (auto [pair, comparison] : llvm::zip(pairs, comparisons)) {
    EXPECT_EQ(comparison.outcome, kAgrees) << pair.recipe << comparison.reason;
  }
}

TEST(IsolateTest, GoesOnAfterACrashAndAHang) {
  const std::vector<Isolated> results =
      Isolate(3, absl::Milliseconds(200), [](int64_t item, const Send& send) {
        send(absl::StrCat(item));
        if (item == 0) std::abort();
        for (volatile bool spins = item == 1; spins;) {
        }
      });
  EXPECT_EQ(results[0].end, Isolated::End::kCrashed);
  EXPECT_EQ(results[1].end, Isolated::End::kOutOfTime);
  EXPECT_EQ(results[2].end, Isolated::End::kFinished);
  EXPECT_THAT(results[1].messages, testing::ElementsAre("1"));
}

}  // namespace
}  // namespace tileproof::fuzz
