// Changes to a program that keep its meaning, so that upstream's own lowering
// runs it faithfully and lets its faults show.

#ifndef TILEPROOF_TOOLS_REPRODUCER_ADAPT_H_
#define TILEPROOF_TOOLS_REPRODUCER_ADAPT_H_

#include "mlir/IR/BuiltinOps.h"

namespace tileproof {

// Spells out the forms that MLIR 21 refuses or lowers wrongly, and gives
// ub.poison a value that stands out.
void AdaptToLowering(mlir::ModuleOp module);

// Asserts each `in_bounds` of a transfer without a mask, which upstream's
// run-time verification does not.
void AssertInBounds(mlir::ModuleOp module);

// Makes each iteration of an scf.forall see its shared tensors as they were at
// the start, as it may when all run at once. Only a race can tell.
void ReadBeforeWriting(mlir::ModuleOp module);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPRODUCER_ADAPT_H_
