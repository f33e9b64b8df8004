// MLIR's types as sorts and shapes.

#ifndef TILEPROOF_VERIFY_SEMANTICS_TYPES_H_
#define TILEPROOF_VERIFY_SEMANTICS_TYPES_H_

#include <cstdint>

#include "absl/status/status.h"
#include "llvm/ADT/ArrayRef.h"
#include "mlir/IR/Types.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// Scalars of up to 64 bits, and ranked tensors, memrefs and vectors of them.
absl::Status CheckSupported(mlir::Type type);

// Of a supported type; for a shaped one, that of its elements.
Sort SortOf(mlir::Type type);

Terms Constants(Graph& graph, llvm::ArrayRef<int64_t> values);

// That each of `values` equals its entry of `known`, unless that is dynamic.
Term MatchesStatic(Graph& graph, TermSpan values,
                   llvm::ArrayRef<int64_t> known);

// `known`, with its dynamic entries taken in turn from `dynamic`.
Terms FillDynamic(Graph& graph, llvm::ArrayRef<int64_t> known,
                  TermSpan dynamic);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_TYPES_H_
