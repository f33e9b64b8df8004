#include "e2e_tests/prover_fuzz/campaign.h"

#include <sys/resource.h>

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "e2e_tests/prover_fuzz/family.h"
#include "e2e_tests/prover_fuzz/judge.h"
#include "e2e_tests/prover_fuzz/native.h"
#include "e2e_tests/prover_fuzz/shrink.h"

namespace tileproof::fuzz {
namespace {

absl::Duration ProcessorTime() {
  absl::Duration total;
  for (auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    total += absl::DurationFromTimeval(usage.ru_utime) +
             absl::DurationFromTimeval(usage.ru_stime);
  }
  return total;
}

// The program on the inputs that test it against itself.
Comparison CompareAlone(const Pair& twice) {
  const Judgement judgement = Audit(twice, Proved{});
  return CompareWithRunner(
      {{twice.source, {judgement.calls.begin(), judgement.calls.end()}}})[0];
}

class Campaign {
 public:
  explicit Campaign(const CampaignOptions& options) : options_(options) {}

  Report Run(int64_t first, int64_t count) && {
    Breed(first, count);
    Charge("rewriting");
    const std::vector<Judgement> judgements = JudgeAll(pairs_);
    for (size_t i = 0; i < pairs_.size(); ++i) Record(i, judgements[i]);
    Charge("checking and interpreting");
    Execute();
    Charge("compiling and running");
    return std::move(report_);
  }

 private:
  struct Origin {
    int64_t seed;
    std::string name;
  };

  void Charge(std::string_view stage) {
    const absl::Duration now = ProcessorTime();
    report_.tally[absl::StrCat("ms of ", stage)] +=
        absl::ToInt64Milliseconds(now - std::exchange(time_, now));
  }

  void Breed(int64_t seed, int64_t count) {
    for (Family& family : MakeFamilies(seed, count)) {
      ++report_.tally["seeds"];
      if (!family.died_in.empty()) {
        ++report_.tally["seeds cut short by a crash in MLIR"];
        report_.cases.push_back({absl::StrCat("upstream-crash-", seed, ".txt"),
                                 family.died_in + "\n"});
      }
      for (int number = 0; Pair& pair : family.pairs) {
        pairs_.push_back(std::move(pair));
        origins_.push_back({seed, absl::StrCat(seed, "_", number++)});
      }
      ++seed;
    }
  }

  // Many faults in one batch are of one kind, as a rule.
  bool Shrinks(const std::string& outcome) {
    constexpr int kMostShrunk = 3;
    return options_.shrinks_all ||
           (IsFault(outcome) && ++faults_ <= kMostShrunk);
  }

  void Keep(const std::string& outcome, const std::string& name,
            const std::string& reason, const std::string& text) {
    report_.cases.push_back(
        {absl::StrCat(absl::StrReplaceAll(outcome, {{" ", "-"}}), "-", name,
                      ".mlir"),
         absl::StrCat("// why ", reason, "\n", text)});
  }

  void Record(size_t i, Judgement judgement) {
    const std::string outcome = judgement.outcome;
    Pair pair = pairs_[i];
    ++report_.tally[absl::StrCat(pair.is_mutant() ? "mutants " : "rewrites ",
                                 outcome)];
    report_.tally["us to check those " + outcome] += judgement.microseconds;
    const bool blames_pass = outcome == kRefuted && !pair.is_mutant();
    if (origins_[i].seed % options_.runner_period == 0)
      Queue(i, judgement.calls);
    if (!IsFault(outcome) && outcome != kUnknown && !blames_pass) return;
    if (Shrinks(outcome)) {
      pair = Shrink(pair, [&](const Pair& smaller) {
        const Judgement own = JudgeAll({smaller})[0];
        if (own.outcome != outcome ||
            (outcome == kUnknown && own.reason != judgement.reason))
          return false;
        judgement = own;
        return true;
      });
    }
    Keep(outcome, origins_[i].name, judgement.reason,
         pair.Show("seed_" + origins_[i].name,
                   outcome == kFalseProof ? kRefuted : outcome));
  }

  void Queue(size_t i, const std::vector<std::string>& calls) {
    if (calls.empty()) return;
    ++report_.tally["pairs given to mlir-runner"];
    for (const auto& [program, side] : {std::pair(&pairs_[i].source, "_source"),
                                        {&pairs_[i].target, "_target"}}) {
      const auto [entry, is_new] =
          positions_.emplace(*program, exercises_.size());
      if (is_new) {
        exercises_.push_back({*program, {}});
        names_.push_back(origins_[i].name + side);
      }
      exercises_[entry->second].calls.insert(calls.begin(), calls.end());
    }
  }

  void Execute() {
    std::vector<Comparison> comparisons = CompareWithRunner(exercises_);
    for (size_t i = 0; i < comparisons.size(); ++i) {
      Comparison& comparison = comparisons[i];
      const std::string outcome = comparison.outcome;
      ++report_.tally["programs: " + outcome];
      report_.tally["calls compared"] += comparison.calls;
      report_.tally["elements compared"] += comparison.elements;
      if (outcome == kAgrees || outcome == kNotDefined) continue;
      Pair twice{exercises_[i].program, exercises_[i].program, {}, ""};
      if (outcome != kNotCompiled && Shrinks(outcome)) {
        twice = Shrink(twice, [&](const Pair& smaller) {
          const Comparison own = CompareAlone(smaller);
          if (own.outcome == outcome) comparison = own;
          return own.outcome == outcome;
        });
      }
      Keep(outcome, names_[i], comparison.reason, twice.source);
    }
  }

  const CampaignOptions options_;
  absl::Duration time_ = ProcessorTime();
  Report report_;
  int faults_ = 0;
  std::vector<Pair> pairs_;
  std::vector<Origin> origins_;
  std::vector<Exercise> exercises_;
  std::vector<std::string> names_;
  std::map<std::string, size_t> positions_;
};

}  // namespace

Report RunSeeds(int64_t first, int64_t count, const CampaignOptions& options) {
  return Campaign(options).Run(first, count);
}

bool IsFault(const std::string& key) {
  return std::ranges::any_of(
      std::array{kFalseProof, kFalseRefutation, kCrash, kDiffers},
      [&](std::string_view fault) { return key.ends_with(fault); });
}

}  // namespace tileproof::fuzz
