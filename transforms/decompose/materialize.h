// Copies the views that cannot be used as they are.

#ifndef TILEPROOF_TRANSFORMS_DECOMPOSE_MATERIALIZE_H_
#define TILEPROOF_TRANSFORMS_DECOMPOSE_MATERIALIZE_H_

#include "mlir/IR/Operation.h"

namespace tileproof {

// Has `op` use a copy of each tensor that it needs to lie in memory with
// strides, and that may not.
void MaterializeOperands(mlir::Operation* op);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DECOMPOSE_MATERIALIZE_H_
