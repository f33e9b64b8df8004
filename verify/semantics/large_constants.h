// Constants that are not worth spelling out, or cannot be.

#ifndef TILEPROOF_VERIFY_SEMANTICS_LARGE_CONSTANTS_H_
#define TILEPROOF_VERIFY_SEMANTICS_LARGE_CONSTANTS_H_

#include "mlir/IR/BuiltinAttributes.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// A resource's data as a dense attribute, if it is small. Otherwise
// `attribute`.
mlir::TypedAttr Inlined(mlir::TypedAttr attribute);

// An array of unknown elements, for a large constant or a resource without
// data. Two have the same elements, in row-major order, if they have the same
// bytes or name the same resource. Null for any other attribute.
Term UnknownConstant(Graph& graph, mlir::TypedAttr attribute);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_LARGE_CONSTANTS_H_
