// Names an op's place for a verdict or an error.

#ifndef TILEPROOF_VERIFY_SITE_H_
#define TILEPROOF_VERIFY_SITE_H_

#include "mlir/IR/Operation.h"
#include "verify/verdict.h"

namespace tileproof {

// An op without a place in a file takes that of the nearest op around it.
Site SiteOf(mlir::Operation* op);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_SITE_H_
