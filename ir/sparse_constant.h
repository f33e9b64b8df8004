// Constants that list only some of their elements.

#ifndef TILEPROOF_IR_SPARSE_CONSTANT_H_
#define TILEPROOF_IR_SPARSE_CONSTANT_H_

#include "mlir/IR/Attributes.h"

namespace tileproof {

// A `sparse<...>` attribute as the dense one of the same elements, unless it is
// very large. Any other attribute as it is.
mlir::Attribute WrittenOut(mlir::Attribute attribute);

}  // namespace tileproof

#endif  // TILEPROOF_IR_SPARSE_CONSTANT_H_
