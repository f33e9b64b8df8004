// --tp-fuse-transposes: an op that reads a transposed or broadcast tensor reads
// the original instead, through its indexing map.

#ifndef TILEPROOF_TRANSFORMS_FUSE_TRANSPOSES_FUSE_TRANSPOSES_H_
#define TILEPROOF_TRANSFORMS_FUSE_TRANSPOSES_FUSE_TRANSPOSES_H_

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult FuseTransposes(mlir::func::FuncOp function);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_FUSE_TRANSPOSES_FUSE_TRANSPOSES_H_
