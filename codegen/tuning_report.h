// What tuning tried, and what it chose.

#ifndef TILEPROOF_CODEGEN_TUNING_REPORT_H_
#define TILEPROOF_CODEGEN_TUNING_REPORT_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"

namespace tileproof {

struct TuningReport {
  // As MLIR prints the attributes; empty where there is none.
  struct Candidate {
    std::string translation_info;
    std::vector<std::string> lowering_configs;  // One for each of `ops`.
    std::optional<absl::Duration> time;  // Of all the function's kernels.
    std::string why_skipped;             // If it has no time.
  };

  std::vector<std::string> ops;       // "linalg.matmul at mm.mlir:7:10"
  std::vector<Candidate> candidates;  // The first is the program as given.
  Candidate winner;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_TUNING_REPORT_H_
