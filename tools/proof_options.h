// Proving as the command line asks for it, in `check`, `trace` and
// `tileproof-opt` alike.

#ifndef TILEPROOF_TOOLS_PROOF_OPTIONS_H_
#define TILEPROOF_TOOLS_PROOF_OPTIONS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "tools/flags.h"
#include "verify/check.h"

namespace tileproof {

struct ProofOptions {
  CheckOptions check;
  std::string function;  // The only one to check, if it is not empty.
  std::optional<absl::Duration> function_timeout;

  // The time of --timeout runs from when that flag is read.
  std::vector<Flag> Flags();
};

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_PROOF_OPTIONS_H_
