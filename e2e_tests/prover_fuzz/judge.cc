#include "e2e_tests/prover_fuzz/judge.h"

#include <ctime>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "e2e_tests/prover_fuzz/call.h"
#include "e2e_tests/prover_fuzz/generator/random.h"
#include "e2e_tests/prover_fuzz/isolate.h"
#include "e2e_tests/prover_fuzz/modules.h"
#include "llvm/Support/xxhash.h"
#include "tools/report/verdict_text.h"
#include "verify/check.h"
#include "verify/replay/domain.h"
#include "verify/replay/refute.h"
#include "verify/replay/trial.h"
#include "verify/replay/witness.h"

namespace tileproof::fuzz {
namespace {

using replay::Input;

constexpr absl::Duration kMostTime = absl::Seconds(1);
constexpr int kInputsForRewrite = 12;
constexpr int kInputsForMutant = 36;
constexpr size_t kCallsKept = 4;
constexpr int kSearchedPercent = 4;
// Every element of an output of ordinary size.
constexpr replay::Effort kEffort{1024, replay::kMillion / 4, replay::kMillion};

// Random inputs on which the source is defined.
class Inputs {
 public:
  Inputs(const replay::Problem& problem, uint64_t seed)
      : hints(replay::Hints::Of(problem)),
        domain_(problem, hints, budget_),
        random_(seed) {}

  std::optional<Input> Next() {
    using replay::Family;
    Input input{.data = {count_++ % 3 == 0
                             ? Family::kSmallIntegers
                             : static_cast<Family>(random_.Between(
                                   0, static_cast<int>(Family::kConstants))),
                         static_cast<int>(random_.Below(8)), hints.constants},
                .placement = static_cast<Input::Placement>(random_.Below(4)),
                .reversed = random_.Chance(50)};
    std::vector<int64_t> values;
    while (values.size() < domain_.group_count()) {
      const bool may_be_negative = !domain_.IsSize(values.size());
      values.push_back(
          may_be_negative && random_.Chance(25)
              ? random_.Between(-9, -1)
              : random_.Among({0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 13}));
    }
    budget_.work = replay::kMillion / 4;
    return domain_.Mend(domain_.With(input, values), budget_);
  }

  const replay::Hints hints;

 private:
  replay::Budget budget_{replay::kMillion};
  replay::Domain domain_;
  Random random_;
  int count_ = 0;
};

std::string OneLine(const Verdict& verdict) {
  return absl::StrReplaceAll(FormatUnquoted("@f", verdict), {{"\n", " "}});
}

void KeepCall(const std::vector<ArgumentValue>& values, Judgement& judgement) {
  if (const auto call = Call::Of(values))
    judgement.calls.push_back(call->Encode());
}

Judgement AuditProof(const Pair& pair, const replay::Problem& problem) {
  const uint64_t seed = llvm::xxh3_64bits(pair.source + pair.target);
  Inputs inputs(problem, seed);
  Judgement judgement{std::string(kVoid), ""};
  std::optional<Refuted> refuted;
  for (int i = pair.is_mutant() ? kInputsForMutant : kInputsForRewrite;
       i > 0 && !refuted; --i) {
    const std::optional<Input> input = inputs.Next();
    if (!input) continue;
    judgement.outcome = kProved;
    if (judgement.calls.size() < kCallsKept)
      KeepCall(replay::Export(problem, *input), judgement);
    replay::Budget budget{kEffort.max_work};
    if (const auto finding =
            RunTrial(problem, inputs.hints, *input, {}, kEffort, budget)) {
      refuted = Explain(problem, *finding);
    }
  }
  // The whole search also tries huge sizes, and costs more than all the rest.
  if (!refuted && Random(seed).Chance(kSearchedPercent)) {
    refuted = Refute(problem.source().function, problem.target().function,
                     pair.allow, {}, absl::InfiniteFuture());
  }
  return refuted ? Judgement{std::string(kFalseProof), OneLine(*refuted)}
                 : judgement;
}

// By the whole of both outputs, where the search looked at one element.
bool Differ(const Interpreted& source, const Interpreted& target, bool nsz) {
  if (target.stop) return target.stop->is_fault();
  return llvm::any_of(source.tables, [&](const Table& expected) {
    const Table& actual = *target.Find(expected.output);
    return expected.sizes != actual.sizes ||
           !std::ranges::equal(expected.elements, actual.elements,
                               [&](auto a, auto b) {
                                 return Agrees(expected.type, a, b, nsz);
                               });
  });
}

Judgement AuditRefutation(const replay::Problem& problem,
                          const Refuted& refuted) {
  Judgement judgement{
      std::string(kRefuted),
      absl::StrCat(refuted.missing ? "for want of an allowance: " : "",
                   OneLine(refuted))};
  KeepCall(refuted.values.value(), judgement);
  if (judgement.calls.empty()) return judgement;
  const Call call = Call::Decode(judgement.calls[0]);
  const bool nsz = problem.allow().nsz;
  const Interpreted source = Interpret(
      problem.source(), call, {.strict = true, .ignores_zero_sign = nsz});
  const auto shows = [&](bool reversed) {
    const Interpreted target = Interpret(
        problem.target(), call,
        {.ignores_zero_sign = nsz, .reverses_unordered_reductions = reversed});
    return Differ(source, target, nsz) ||
           (target.stop && !target.stop->is_fault());
  };
  if (source.stop ? source.stop->is_fault() : !shows(false) && !shows(true)) {
    judgement.outcome = kFalseRefutation;
  }
  return judgement;
}

bool IsEverDefined(const replay::Problem& problem) {
  Inputs inputs(problem, 0);
  for (int i = 0; i < kInputsForRewrite; ++i) {
    if (inputs.Next()) return true;
  }
  return false;
}

Judgement Audit(const Pair& pair, mlir::ModuleOp source, mlir::ModuleOp target,
                const Verdict& verdict) {
  Judgement judgement;
  replay::RunOnDeepStack([&] {
    const auto problem =
        replay::Problem::Of(Entry(source), Entry(target), pair.allow);
    if (const auto* unknown = std::get_if<Unknown>(&verdict)) {
      judgement = {
          std::string(!problem || IsEverDefined(*problem) ? kUnknown : kVoid),
          absl::StrCat(unknown->site.op, ": ", unknown->reason)};
    } else if (!problem) {
      judgement = {std::string(kUnknown),
                   "the interpreter cannot test the verdict"};
    } else if (const auto* refuted = std::get_if<Refuted>(&verdict)) {
      judgement = AuditRefutation(*problem, *refuted);
    } else {
      judgement = AuditProof(pair, *problem);
    }
  });
  return judgement;
}

Judgement Judge(const Pair& pair) {
  const std::clock_t start = std::clock();
  const Module source = Parse(pair.source), target = Parse(pair.target);
  // Processor time is limited from outside.
  const CheckOptions options{
      .allow = pair.allow, .rewrite = "", .timeout = absl::Hours(1)};
  const Verdict verdict = Overall(Check(*source, *target, options).value());
  const std::clock_t end = std::clock();
  Judgement judgement = Audit(pair, *source, *target, verdict);
  judgement.microseconds = (end - start) * 1'000'000 / CLOCKS_PER_SEC;
  return judgement;
}

}  // namespace

Judgement Audit(const Pair& pair, const Verdict& verdict) {
  return Audit(pair, *Parse(pair.source), *Parse(pair.target), verdict);
}

std::vector<Judgement> JudgeAll(const std::vector<Pair>& pairs) {
  Context();
  std::vector<Judgement> judgements;
  for (const auto& [end, messages] :
       Isolate(std::ssize(pairs), kMostTime, [&](int64_t i, const Send& send) {
         const Judgement judgement = Judge(pairs[i]);
         send(judgement.outcome);
         send(judgement.reason);
         send(absl::StrCat(judgement.microseconds));
         for (const std::string& call : judgement.calls) send(call);
       })) {
    if (end == Isolated::End::kFinished) {
      judgements.push_back({messages[0],
                            messages[1],
                            {messages.begin() + 3, messages.end()},
                            std::stoll(messages[2])});
    } else if (end == Isolated::End::kOutOfTime) {
      judgements.push_back({std::string(kUnknown),
                            "out of time",
                            {},
                            absl::ToInt64Microseconds(kMostTime)});
    } else {
      judgements.push_back({std::string(kCrash), ""});
    }
  }
  return judgements;
}

}  // namespace tileproof::fuzz
