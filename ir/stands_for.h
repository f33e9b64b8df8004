// An attribute that a kernel's 64-bit ops carry over from a linalg body.

#ifndef TILEPROOF_IR_STANDS_FOR_H_
#define TILEPROOF_IR_STANDS_FOR_H_

#include <string_view>

#include "llvm/ADT/SetVector.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace tileproof {

// The type, `index` or `i64`, of the op's operands in the program. A kernel has
// only i64, but the first is assumed not to overflow, and the second wraps. No
// instruction depends on it.
inline constexpr std::string_view kStandsFor = "stands_for";

// Frontends compute sizes in i64, which then counts as index arithmetic. Any
// other i64 is data, and wraps.
inline bool BecomesAnIndex(mlir::Value value) {
  llvm::SetVector<mlir::Value> reached;
  reached.insert(value);
  for (size_t i = 0; i < reached.size(); ++i) {
    if (reached[i].getType().isIndex()) return true;
    for (mlir::Operation* user : reached[i].getUsers()) {
      if (llvm::isa_and_present<mlir::arith::ArithDialect>(
              user->getDialect())) {
        reached.insert_range(user->getResults());
      }
    }
  }
  return false;
}

}  // namespace tileproof

#endif  // TILEPROOF_IR_STANDS_FOR_H_
