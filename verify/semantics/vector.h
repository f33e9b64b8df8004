// What the files of the vector dialect share.

#ifndef TILEPROOF_VERIFY_SEMANTICS_VECTOR_H_
#define TILEPROOF_VERIFY_SEMANTICS_VECTOR_H_

#include "absl/status/status.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "verify/semantics/executor.h"
#include "verify/semantics/op_table.h"

namespace tileproof::prover {

void AddVectorMemoryOps(OpTable& table);
void AddVectorReductions(OpTable& table);

// The mask of the vector.mask around an op, or else its own, which may be null.
mlir::Value MaskOf(mlir::Operation* op, mlir::Value own = {});

// Whether the mask, if there is one, is set at this lane.
Term IsEnabled(Executor& executor, mlir::Value mask, TermSpan lane);

// A vector's lambda; for a scalar, the array of rank 0 that holds it.
Term AsArray(Executor& executor, mlir::Value value);
// The reverse.
void BindArray(Executor& executor, mlir::Value value, Term array);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_VECTOR_H_
