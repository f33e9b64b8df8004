// Differential testing of the compiler; see docs/testing.md. Exits 1 if any
// case ends in a fault.

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <string>

#include "absl/log/check.h"
#include "absl/strings/str_format.h"
#include "e2e_tests/kernel_fuzz/generate.h"
#include "e2e_tests/kernel_fuzz/judge.h"
#include "ir/kernel/target.h"
#include "llvm/Support/CommandLine.h"

namespace tileproof::kernel_fuzz {
namespace {

namespace cl = ::llvm::cl;

cl::OptionCategory category("Fuzzing");
cl::opt<uint64_t> first_seed("first", cl::desc("The first case's seed"),
                             cl::cat(category));
cl::opt<uint64_t> count("cases", cl::init(1), cl::desc("How many to try"),
                        cl::cat(category));
cl::opt<std::string> only_target(
    "gpu", cl::desc("The target; by default each in turn"), cl::cat(category));
cl::opt<unsigned> seconds("cpu-seconds", cl::init(60),
                          cl::desc("The limit for one case"),
                          cl::cat(category));
cl::opt<bool> print("show", cl::desc("Print the programs, and run nothing"),
                    cl::cat(category));

constexpr std::array kOutcomeNames = {"proved and right", "invalid and refused",
                                      "not proved",       "wrongly refused",
                                      "wrongly accepted", "wrong",
                                      "crashed",          "out of time"};

// What a case's process leaves for its parent.
struct Report {
  Outcome outcome;
  int kernels;
};

// In a process of its own, so that a crash ends only this case.
Report JudgeApart(const Case& given, std::string_view target) {
  static auto* const shared =
      static_cast<Report*>(mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  PCHECK(shared != MAP_FAILED);
  *shared = {Outcome::kCrashed, 0};
  const pid_t child = fork();
  PCHECK(child >= 0);
  if (child == 0) {
    const rlimit limit = {seconds, seconds + 1};
    PCHECK(setrlimit(RLIMIT_CPU, &limit) == 0);
    const Judgement judgement = Judge(given, target);
    if (judgement.outcome > Outcome::kRightlyRefused) {
      absl::PrintF("%s\n", judgement.detail);
    }
    *shared = {judgement.outcome, judgement.kernels};
    _exit(0);
  }
  int status = 0;
  PCHECK(waitpid(child, &status, 0) == child);
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) {
    return {Outcome::kOutOfTime, 0};
  }
  return *shared;
}

int Fuzz(llvm::ArrayRef<tpk::Target> targets) {
  std::array<uint64_t, kOutcomeNames.size()> totals = {};
  int64_t kernels = 0;
  for (uint64_t seed = first_seed; seed < first_seed + count; ++seed) {
    const tpk::Target& target = targets[seed % targets.size()];
    const Case given =
        Generate(seed, {target.subgroup_size, target.max_workgroup_size});
    if (print) {
      absl::PrintF("// --target=%s\n%s", target.name, given.text);
      continue;
    }
    const Report report = JudgeApart(given, target.name);
    const auto outcome = static_cast<size_t>(report.outcome);
    ++totals[outcome];
    kernels += report.kernels;
    if (report.outcome > Outcome::kRightlyRefused) {
      absl::PrintF("--first=%d --gpu=%s: %s\n\n", seed, target.name,
                   kOutcomeNames[outcome]);
    }
  }
  if (print) return 0;
  for (auto [name, total] : llvm::zip_equal(kOutcomeNames, totals)) {
    absl::PrintF("%d %s, ", total, name);
  }
  absl::PrintF("%d kernels launched\n", kernels);
  return totals[0] + totals[1] == count ? 0 : 1;
}

}  // namespace
}  // namespace tileproof::kernel_fuzz

int main(int argc, char** argv) {
  namespace fuzz = tileproof::kernel_fuzz;
  namespace tpk = tileproof::tpk;
  llvm::cl::HideUnrelatedOptions(fuzz::category);
  llvm::cl::ParseCommandLineOptions(argc, argv);
  // A child must not inherit text that is still to be written.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  if (fuzz::only_target.empty()) return fuzz::Fuzz(tpk::Targets());
  const auto target = tpk::FindTarget(fuzz::only_target);
  if (target.ok()) return fuzz::Fuzz(**target);
  absl::FPrintF(stderr, "%s\n", target.status().message());
  return 2;
}
