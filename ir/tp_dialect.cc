#include "ir/tp_dialect.h"

#include "ir/tp_ops.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

// Generated.
#include "ir/tp_dialect.cc.inc"

namespace tileproof::tp {

void TpDialect::initialize() {
  AddAttributes();
  addOperations<DispatchOp, CountsOp, CommitOp>();
}

}  // namespace tileproof::tp
