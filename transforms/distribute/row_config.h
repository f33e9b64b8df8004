// The default tile of an op that is no matrix product.

#ifndef TILEPROOF_TRANSFORMS_DISTRIBUTE_ROW_CONFIG_H_
#define TILEPROOF_TRANSFORMS_DISTRIBUTE_ROW_CONFIG_H_

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "transforms/common/config.h"

namespace tileproof {

// A size for each loop, which is 0 unless it is one of `distributed`.
Integers RowTile(mlir::linalg::LinalgOp op, const Integers& distributed);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DISTRIBUTE_ROW_CONFIG_H_
