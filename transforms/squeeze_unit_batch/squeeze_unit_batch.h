// --tp-squeeze-unit-batch: a batch matmul of batch 1 becomes a linalg.matmul on
// views without the batch dimension. No other dimension is dropped: 1x1x8 times
// 1x8x1 becomes 1x8 times 8x1.

#ifndef TILEPROOF_TRANSFORMS_SQUEEZE_UNIT_BATCH_SQUEEZE_UNIT_BATCH_H_
#define TILEPROOF_TRANSFORMS_SQUEEZE_UNIT_BATCH_SQUEEZE_UNIT_BATCH_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult SqueezeUnitBatch(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_SQUEEZE_UNIT_BATCH_SQUEEZE_UNIT_BATCH_H_
