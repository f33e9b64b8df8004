// Repeats an op of a linalg body on tiles.

#ifndef TILEPROOF_CODEGEN_KERNEL_SCALAR_OPS_H_
#define TILEPROOF_CODEGEN_KERNEL_SCALAR_OPS_H_

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace tileproof {

// `op` is affine.apply, or an op of arith or math with one result. The tiles
// hold an index as an i64. Flags that could make poison are dropped, as a tile
// also has places past the edge.
mlir::Value EmitOnTiles(mlir::OpBuilder& builder, mlir::Operation* op,
                        mlir::ValueRange operands,
                        mlir::RankedTensorType result);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_SCALAR_OPS_H_
