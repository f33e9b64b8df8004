// --tp-guard-gathers: clamps each subscript of a tensor.extract that is not
// seen to be in bounds, such as the token of an embedding.
//
// That changes nothing where the program is defined. Later steps can then show
// every read to be in bounds by ranges alone, and no input makes a kernel read
// outside its buffers.

#ifndef TILEPROOF_TRANSFORMS_GUARD_GATHERS_GUARD_GATHERS_H_
#define TILEPROOF_TRANSFORMS_GUARD_GATHERS_GUARD_GATHERS_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult GuardGathers(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_GUARD_GATHERS_GUARD_GATHERS_H_
