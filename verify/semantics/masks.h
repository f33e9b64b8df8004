// Finds the box in a mask that was put together lane by lane, as lowerings of
// vector.create_mask do. Proofs then need no case for each lane.

#ifndef TILEPROOF_VERIFY_SEMANTICS_MASKS_H_
#define TILEPROOF_VERIFY_SEMANTICS_MASKS_H_

#include "mlir/IR/Value.h"
#include "verify/semantics/executor.h"

namespace tileproof::prover {

// A vector's lambda. A mask that is a box is first bound anew as one.
Term LanesOf(Executor& executor, mlir::Value vector);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_MASKS_H_
