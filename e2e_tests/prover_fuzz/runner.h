// Runs many compiled functions in one mlir-runner, as starting it is slow.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_RUNNER_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_RUNNER_H_

#include <map>
#include <span>
#include <string>
#include <vector>

namespace tileproof::fuzz {

struct Job {
  std::map<std::string, std::string> symbols;  // In the LLVM dialect.
  std::string function;
  std::string request;  // See runner_hook.cc.
};

struct JobResult {
  enum class End { kFinished, kNotCompiled, kCrashed };

  End end = End::kFinished;
  std::string response = {};
};

std::vector<JobResult> RunJobs(std::span<const Job> jobs);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_RUNNER_H_
