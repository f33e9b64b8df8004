// --tp-inline-calls: replaces each func.call by the body of what it calls.

#ifndef TILEPROOF_TRANSFORMS_INLINE_CALLS_INLINE_CALLS_H_
#define TILEPROOF_TRANSFORMS_INLINE_CALLS_INLINE_CALLS_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult InlineCalls(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_INLINE_CALLS_INLINE_CALLS_H_
