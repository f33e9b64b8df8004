// Refuses input that is nested so deeply that recursing over it, as MLIR's
// parser and the prover do, could overflow the stack.

#ifndef TILEPROOF_IR_INPUT_NESTING_H_
#define TILEPROOF_IR_INPUT_NESTING_H_

#include <string_view>

#include "absl/status/status.h"
#include "mlir/IR/Block.h"

namespace tileproof {

inline constexpr int kMaxNesting = 512;

// Counts open brackets, the operators of an affine expression, and what aliases
// stand for: in `[(d0 + 1) * 2]` the `1` lies at depth 3.
absl::Status CheckTextNesting(std::string_view text, std::string_view file,
                              int first_line);

// Counts regions, for IR that was never text.
absl::Status CheckRegionNesting(mlir::Block& block, std::string_view file);

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_NESTING_H_
