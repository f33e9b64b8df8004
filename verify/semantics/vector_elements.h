// Memrefs of vectors, which are read as memrefs of scalars: the vector's
// dimensions come last.

#ifndef TILEPROOF_VERIFY_SEMANTICS_VECTOR_ELEMENTS_H_
#define TILEPROOF_VERIFY_SEMANTICS_VECTOR_ELEMENTS_H_

#include "absl/status/status.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/Types.h"

namespace tileproof::prover {

// memref<2xvector<3x4xf32>> as memref<2x3x4xf32>; any other type as it is.
mlir::Type AsScalars(mlir::Type type);

// Whether the op's results have supported types. Only an op that cannot tell
// how vectors are padded may take or give a memref of them.
absl::Status CheckTypes(mlir::Operation* op);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_VECTOR_ELEMENTS_H_
