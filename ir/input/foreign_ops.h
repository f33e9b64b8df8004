// Ops of dialects that Tileproof does not have, which can be read in MLIR's
// generic form. A check that meets one is unknown.

#ifndef TILEPROOF_IR_INPUT_FOREIGN_OPS_H_
#define TILEPROOF_IR_INPUT_FOREIGN_OPS_H_

#include "absl/status/status.h"
#include "mlir/IR/Block.h"
#include "mlir/IR/Operation.h"

namespace tileproof {

// The first one, or null.
mlir::Operation* FindForeignOp(mlir::Block& block);

// For whoever runs passes on `root`: they may load the op's dialect, which
// MLIR's record of such an op does not survive.
absl::Status RefuseForeignOps(mlir::Operation* root);

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_FOREIGN_OPS_H_
