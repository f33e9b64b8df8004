// Cleans up a kernel that has just been built.

#ifndef TILEPROOF_CODEGEN_KERNEL_TIDY_H_
#define TILEPROOF_CODEGEN_KERNEL_TIDY_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

// Hoists what a reduction loop does not change, shares equal ops, and removes
// unused ones. Tiles that come from different tpk.range ops stay apart, and
// nothing leaves other loops, as either would take up registers.
void TidyKernel(mlir::func::FuncOp kernel);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_TIDY_H_
