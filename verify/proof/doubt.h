// Why a proof did not go through.

#ifndef TILEPROOF_VERIFY_PROOF_DOUBT_H_
#define TILEPROOF_VERIFY_PROOF_DOUBT_H_

#include <optional>
#include <string>
#include <vector>

#include "mlir/IR/Operation.h"
#include "verify/equality/matcher.h"
#include "verify/terms/term.h"
#include "verify/verdict.h"

namespace tileproof::prover {

struct Doubt {
  std::string reason;
  mlir::Operation* op = nullptr;

  // The sizes at which the target may go wrong, and in which element.
  std::vector<Suspect> suspects = {};
  std::optional<Output> output = {};
  Terms index = {};
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_PROOF_DOUBT_H_
