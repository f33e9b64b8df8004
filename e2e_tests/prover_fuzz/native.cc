#include "e2e_tests/prover_fuzz/native.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "e2e_tests/prover_fuzz/call.h"
#include "e2e_tests/prover_fuzz/isolate.h"
#include "e2e_tests/prover_fuzz/lower.h"
#include "e2e_tests/prover_fuzz/lowering_faults.h"
#include "e2e_tests/prover_fuzz/modules.h"
#include "e2e_tests/prover_fuzz/runner.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "tools/report/verdict_text.h"

namespace tileproof::fuzz {
namespace {

using replay::IndexSpan;

constexpr absl::Duration kMostTime = absl::Seconds(2);

struct Expectation {
  Call call;
  std::vector<Table> tables;
};

struct Subject {
  Module module;
  replay::MachineOptions options;
  std::vector<Expectation> expectations;
};

// Floats must agree bit for bit, unless compiled code may round otherwise.
replay::MachineOptions OptionsFor(const replay::Program& program) {
  namespace vector = mlir::vector;
  const bool is_loose =
      program.latitude.Any() ||
      llvm::any_of(
          program.ops,
          llvm::IsaPred<vector::ContractionOp, vector::MultiDimReductionOp>);
  return {.strict = true,
          .bounds_errors = is_loose || !program.library.empty(),
          .ignores_zero_sign = is_loose};
}

Subject Study(const Exercise& exercise) {
  Subject subject{Parse(exercise.program), {}, {}};
  const auto program = replay::Program::Compile(Entry(*subject.module));
  subject.options = OptionsFor(program);
  for (const std::string& bytes : exercise.calls) {
    Call call = Call::Decode(bytes);
    Interpreted run = Interpret(program, call, subject.options);
    if (!run.stop)
      subject.expectations.push_back({std::move(call), std::move(run.tables)});
  }
  return subject;
}

Words RankAndBytes(mlir::Type type) {
  auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  return {shaped ? shaped.getRank() : -1,
          replay::ElementType::Of(type)->bytes()};
}

std::string Request(const Subject& subject) {
  mlir::func::FuncOp function = Entry(*subject.module);
  Words header = {std::ssize(subject.expectations), function.getNumArguments()};
  for (mlir::Type type : function.getResultTypes())
    llvm::append_range(header, RankAndBytes(type));
  std::string request;
  AppendWords(header, request);
  for (const Expectation& expectation : subject.expectations) {
    for (auto [given, type] :
         llvm::zip(expectation.call.arguments, function.getArgumentTypes())) {
      const Call::Argument argument =
          mlir::isa<mlir::MemRefType>(type)
              ? given
              : Call::Argument{replay::Layout::RowMajor(given.layout.sizes),
                               given.Elements()};
      header = RankAndBytes(type);
      header.push_back(argument.layout.offset);
      for (const Words& words :
           {header, IndexSpan(argument.layout.sizes).vec(),
            IndexSpan(argument.layout.strides).vec(), argument.memory}) {
        AppendWords(words, request);
      }
    }
  }
  return request;
}

// Empty if there is none.
std::string Difference(const Subject& subject, const Table& expected,
                       const Table& actual) {
  if (expected.sizes != actual.sizes) {
    return absl::StrCat(NameOf(expected.output), " has the sizes ",
                        absl::StrJoin(actual.sizes, "x"));
  }
  for (auto [i, want, have] :
       llvm::enumerate(expected.elements, actual.elements)) {
    if (Agrees(expected.type, want, have, subject.options.ignores_zero_sign))
      continue;
    return absl::StrCat("element ", i, " of ", NameOf(expected.output), " is ",
                        expected.type.Print(have), ", not ",
                        expected.type.Print(want));
  }
  return "";
}

Comparison Compare(const Subject& subject, std::string_view response) {
  mlir::func::FuncOp function = Entry(*subject.module);
  const unsigned results = function.getNumResults();
  Comparison comparison{std::string(kAgrees)};
  for (const auto& [call, tables] : subject.expectations) {
    std::vector<std::pair<Words, Words>> outputs;
    while (outputs.size() < results + function.getNumArguments()) {
      outputs.push_back({TakeWords(response), TakeWords(response)});
    }
    ++comparison.calls;
    for (const Table& expected : tables) {
      const auto& [sizes, bits] =
          outputs[expected.output.number +
                  (expected.output.kind == Output::Kind::kResult ? 0
                                                                 : results)];
      Table actual{expected.output, expected.type, sizes, {}};
      for (int64_t element : bits)
        actual.elements.push_back(expected.type.Decode(element));
      comparison.elements += llvm::count_if(
          expected.elements, [](auto own) { return own.known(); });
      const std::string difference = Difference(subject, expected, actual);
      if (!difference.empty()) {
        return {std::string(kDiffers),
                absl::StrCat(difference, " on ", call.Describe())};
      }
    }
  }
  return comparison;
}

// How the interpreter's results for `lowered` differ from those expected.
std::string Change(const Subject& subject, mlir::ModuleOp lowered) {
  const auto program = replay::Program::Compile(Entry(lowered));
  if (program.unsupported) return "";
  for (auto [call, tables] : subject.expectations) {
    for (auto [argument, type] :
         llvm::zip(call.arguments, Entry(*subject.module).getArgumentTypes())) {
      if (mlir::isa<mlir::MemRefType>(type)) continue;
      argument = {replay::Layout::RowMajor(argument.layout.sizes),
                  argument.Elements()};
    }
    const Interpreted run = Interpret(program, call, {});
    if (run.stop && run.stop->is_fault()) return run.stop->what;
    // Bufferization writes in place even to a slice whose step is 0.
    if (const auto doubt = Interpret(program, call, {.strict = true}).stop;
        doubt && absl::StrContains(doubt->what, "may overlap itself")) {
      return doubt->what;
    }
    for (const Table& expected : tables) {
      const Table* actual = run.Find(expected.output);
      std::string difference =
          actual ? Difference(subject, expected, *actual) : "";
      if (!difference.empty()) return difference;
    }
  }
  return "";
}

// Looks for the stage of the lowering that brought a difference in.
void Blame(const Subject& subject, Comparison& comparison) {
  const Isolated blamed = Isolate(1, kMostTime, [&](int64_t, const Send& send) {
    LowerToLoops(*subject.module, [&](std::string_view stage) {
      const std::string change = Change(subject, *subject.module);
      if (!change.empty())
        send(absl::StrCat(stage.substr(0, stage.find('{')), ": ", change));
    });
  })[0];
  if (!blamed.messages.empty()) {
    comparison = {std::string(kLoweredWrongly), blamed.messages[0]};
  } else if (const auto fault = KnownFaultOfLowering(*subject.module)) {
    comparison = {std::string(kMeetsKnownFault),
                  absl::StrCat(*fault, ": ", comparison.reason)};
  }
}

std::string Prefix(int64_t number) { return absl::StrCat("p", number, "_"); }

std::vector<Comparison> CompareAll(const std::vector<Subject>& subjects) {
  PrepareLowering();
  const std::vector<Isolated> lowered = Isolate(
      std::ssize(subjects), kMostTime, [&](int64_t i, const Send& send) {
        if (subjects[i].expectations.empty()) return;
        for (const auto& [name, text] :
             LowerToLlvm(*subjects[i].module, Prefix(i))) {
          send(name);
          send(text);
        }
      });
  std::vector<Comparison> comparisons;
  std::vector<Job> jobs;
  std::vector<size_t> owners;
  for (auto [i, subject, own] : llvm::enumerate(subjects, lowered)) {
    comparisons.push_back({std::string(
        subject.expectations.empty() ? kNotDefined : kNotCompiled)});
    if (own.end != Isolated::End::kFinished || own.messages.empty()) continue;
    Job& job = jobs.emplace_back(Job{{}, Prefix(i) + "f", Request(subject)});
    for (size_t m = 0; m < own.messages.size(); m += 2)
      job.symbols[own.messages[m]] = own.messages[m + 1];
    owners.push_back(i);
  }
  for (auto [i, result] : llvm::zip_equal(owners, RunJobs(jobs))) {
    if (result.end == JobResult::End::kNotCompiled) continue;
    comparisons[i] =
        result.end == JobResult::End::kCrashed
            ? Comparison{std::string(kDiffers), "it crashes or hangs"}
            : Compare(subjects[i], result.response);
    if (comparisons[i].outcome == kDiffers) Blame(subjects[i], comparisons[i]);
  }
  return comparisons;
}

}  // namespace

std::vector<Comparison> CompareWithRunner(
    const std::vector<Exercise>& exercises) {
  std::vector<Comparison> comparisons;
  replay::RunOnDeepStack([&] {
    std::vector<Subject> subjects;
    subjects.reserve(exercises.size());
    for (const Exercise& exercise : exercises)
      subjects.push_back(Study(exercise));
    comparisons = CompareAll(subjects);
  });
  return comparisons;
}

}  // namespace tileproof::fuzz
