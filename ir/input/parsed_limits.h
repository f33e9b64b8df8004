// Holds IR to the limits of ir/input/limits.h once it is parsed, as bytecode
// has no text to check.

#ifndef TILEPROOF_IR_INPUT_PARSED_LIMITS_H_
#define TILEPROOF_IR_INPUT_PARSED_LIMITS_H_

#include "mlir/IR/Block.h"

namespace tileproof {

// Reports an error at the first op whose regions, types or attributes are past
// a limit, and then empties `block`.
mlir::LogicalResult CheckParsedLimits(mlir::Block& block);

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_PARSED_LIMITS_H_
