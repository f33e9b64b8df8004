// The validator for kernel IR, and the checker of tp-refine-buffer-ops.

#ifndef TILEPROOF_VERIFY_KERNEL_CHECK_KERNEL_H_
#define TILEPROOF_VERIFY_KERNEL_CHECK_KERNEL_H_

#include "absl/time/time.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/verdict.h"

namespace tileproof {

// Proved means that each workgroup of `target` takes the steps of `source`,
// with accesses perhaps in slices, and that every fact it declares is true. A
// refutation comes from running both.
Verdict CheckKernel(mlir::func::FuncOp source, mlir::func::FuncOp target,
                    absl::Time deadline);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_KERNEL_CHECK_KERNEL_H_
