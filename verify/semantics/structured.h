// Any structured linalg op, read through its indexing maps and its body: the
// loop nest, in the order of its loops, that the op is short for.

#ifndef TILEPROOF_VERIFY_SEMANTICS_STRUCTURED_H_
#define TILEPROOF_VERIFY_SEMANTICS_STRUCTURED_H_

#include "absl/status/status.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "verify/semantics/executor.h"

namespace tileproof::prover {

absl::Status RunStructured(Executor& executor, mlir::linalg::LinalgOp op);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_STRUCTURED_H_
