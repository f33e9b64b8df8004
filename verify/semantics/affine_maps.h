// Affine maps on terms.

#ifndef TILEPROOF_VERIFY_SEMANTICS_AFFINE_MAPS_H_
#define TILEPROOF_VERIFY_SEMANTICS_AFFINE_MAPS_H_

#include "mlir/IR/AffineMap.h"
#include "verify/semantics/executor.h"

namespace tileproof::prover {

// `operands` are the dimensions, then the symbols. Divisors must be positive.
Terms ApplyMap(Executor& executor, mlir::AffineMap map, TermSpan operands);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_AFFINE_MAPS_H_
