// The memrefs of vectors that lowering a transfer to loops goes through.

#ifndef TILEPROOF_IR_VECTOR_SCRATCH_H_
#define TILEPROOF_IR_VECTOR_SCRATCH_H_

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Value.h"

namespace tileproof {

// Whether the value is a static, dense allocation of fixed vectors, or a
// vector.type_cast of one, that is only loaded from, stored to, cast and freed.
// No program can then tell how its vectors are padded.
bool IsScratchOfVectors(mlir::Value value);

// memref<2xvector<3x4xf32>> as memref<2x3x4xf32>; any other type as it is.
mlir::MemRefType OfScalars(mlir::MemRefType type);

// The value's type, as one of scalars if it is such scratch.
inline mlir::Type ModelledType(mlir::Value value) {
  if (!IsScratchOfVectors(value)) return value.getType();
  return OfScalars(mlir::cast<mlir::MemRefType>(value.getType()));
}

}  // namespace tileproof

#endif  // TILEPROOF_IR_VECTOR_SCRATCH_H_
