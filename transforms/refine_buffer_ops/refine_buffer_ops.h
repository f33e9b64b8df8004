// Splits a kernel's buffer loads and stores into the slices that their layouts
// repeat, so that each can be scheduled alone. Then declares on every access
// what AxisInfo knows of it, from which its width follows.

#ifndef TILEPROOF_TRANSFORMS_REFINE_BUFFER_OPS_REFINE_BUFFER_OPS_H_
#define TILEPROOF_TRANSFORMS_REFINE_BUFFER_OPS_REFINE_BUFFER_OPS_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

// A function that is not a kernel is left as it is.
mlir::LogicalResult RefineBufferOps(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_REFINE_BUFFER_OPS_REFINE_BUFFER_OPS_H_
