// How a checker says that an obligation is broken, or not proved.

#ifndef TILEPROOF_VERIFY_REWRITES_OBJECTION_H_
#define TILEPROOF_VERIFY_REWRITES_OBJECTION_H_

#include <optional>
#include <string>
#include <string_view>

#include "mlir/IR/Operation.h"
#include "verify/proof/proof.h"
#include "verify/verdict.h"

namespace tileproof::prover {

// Refuted or unknown; none if all is proved.
using Objection = std::optional<Verdict>;

// For a fault that the text of the target shows, at any size.
Verdict Broken(mlir::Operation* op, std::string what);

// Proves that `found` equals `wanted` for all sizes, or finds sizes at which it
// does not: "WHAT are 3 x 2, but SOURCE are 2 x 3".
Objection ProveEqual(Proof& proof, const LoopRecord& at, std::string_view what,
                     TermSpan found, std::string_view source, TermSpan wanted);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_REWRITES_OBJECTION_H_
