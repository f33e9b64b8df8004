// Proves the facts that a kernel's accesses declare, from what their offsets
// and masks compute. It shares nothing with the analysis that wrote them.

#ifndef TILEPROOF_VERIFY_KERNEL_DECLARED_FACTS_H_
#define TILEPROOF_VERIFY_KERNEL_DECLARED_FACTS_H_

#include <optional>

#include "absl/time/time.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/kernel/gap.h"

namespace tileproof::tpk {

// Nothing if all hold: for any arguments that meet their `tpk.multiple_of`, in
// any workgroup and iteration, and on masked elements too.
std::optional<Gap> ProveDeclaredFacts(mlir::func::FuncOp kernel,
                                      absl::Time deadline);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_VERIFY_KERNEL_DECLARED_FACTS_H_
