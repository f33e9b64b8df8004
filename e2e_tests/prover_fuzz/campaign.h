// Generates, checks and tests the pairs of a range of seeds.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_CAMPAIGN_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_CAMPAIGN_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "support/file.h"

namespace tileproof::fuzz {

struct Report {
  // How often each thing happened. A key in capitals is a fault of Tileproof.
  std::map<std::string, int64_t> tally;
  // Each fault, shrunk; and each pair that is unknown, or refuted though no
  // mutant, which shows a wrong pass.
  std::vector<NamedFile> cases;
};

struct CampaignOptions {
  // Of the seeds, one in this many has its programs run by mlir-runner.
  int64_t runner_period = 1;
  // Also shrinks the cases that are no faults.
  bool shrinks_all = false;
};

Report RunSeeds(int64_t first, int64_t count, const CampaignOptions& options);

bool IsFault(const std::string& key);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_CAMPAIGN_H_
