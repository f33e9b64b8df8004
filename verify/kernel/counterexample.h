// Looks for a run that shows a rewrite of a kernel to be wrong.

#ifndef TILEPROOF_VERIFY_KERNEL_COUNTEREXAMPLE_H_
#define TILEPROOF_VERIFY_KERNEL_COUNTEREXAMPLE_H_

#include <optional>

#include "absl/time/time.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/kernel/gap.h"
#include "verify/verdict.h"

namespace tileproof::tpk {

// Tries seeded arguments, small ones first, on which the source is defined. The
// target is refuted if it declares a false fact, is undefined, or leaves
// another value in a buffer; the last is blamed on `gap`.
std::optional<Refuted> FindCounterexample(mlir::func::FuncOp source,
                                          mlir::func::FuncOp target,
                                          const Gap& gap, absl::Time deadline);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_VERIFY_KERNEL_COUNTEREXAMPLE_H_
