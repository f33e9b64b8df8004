// The tp dialect.

#ifndef TILEPROOF_IR_TP_DIALECT_H_
#define TILEPROOF_IR_TP_DIALECT_H_

#include "mlir/IR/Dialect.h"

// Generated.
#include "ir/tp_dialect.h.inc"

#endif  // TILEPROOF_IR_TP_DIALECT_H_
