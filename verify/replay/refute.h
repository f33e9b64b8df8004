// The search for a counterexample: runs both programs on concrete inputs.

#ifndef TILEPROOF_VERIFY_REPLAY_REFUTE_H_
#define TILEPROOF_VERIFY_REPLAY_REFUTE_H_

#include <optional>

#include "absl/time/time.h"
#include "absl/types/span.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/allowances.h"
#include "verify/replay/lead.h"
#include "verify/verdict.h"

namespace tileproof {

// Looks for an input on which `source` is defined and `target` is not, or
// gives something else that neither `allow` nor the source's fastmath flags
// explain. Tries `leads` first, which may be partial or wrong. No answer proves
// nothing. The search is limited by counts of work, so its answer does not
// depend on the machine unless `deadline` passes.
std::optional<Refuted> Refute(mlir::func::FuncOp source,
                              mlir::func::FuncOp target,
                              const Allowances& allow,
                              absl::Span<const Lead> leads,
                              absl::Time deadline);

// A last try, for programs so deep that Refute could not finish one element. It
// may take some tens of seconds.
std::optional<Refuted> RefuteAtLength(mlir::func::FuncOp source,
                                      mlir::func::FuncOp target,
                                      const Allowances& allow,
                                      absl::Time deadline);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_REPLAY_REFUTE_H_
