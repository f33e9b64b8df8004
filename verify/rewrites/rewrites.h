// What each rewrite must meet beyond giving the same results. A checker reads
// the two programs, and trusts nothing that the pass says of itself.

#ifndef TILEPROOF_VERIFY_REWRITES_REWRITES_H_
#define TILEPROOF_VERIFY_REWRITES_REWRITES_H_

#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "verify/proof/proof.h"
#include "verify/verdict.h"

namespace tileproof::prover {

// The name of a pass, or empty for none.
absl::Status CheckRewriteName(std::string_view pass);

// For a pair that `proof` has proved equivalent. No answer means that the
// pass's obligations are proved too; otherwise it is refuted or unknown.
std::optional<Verdict> CheckRewrite(std::string_view pass, Proof& proof);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_REWRITES_REWRITES_H_
