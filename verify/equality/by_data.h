// Integers that are read from data, such as a gather's subscripts. Arithmetic
// takes each for an unknown of its own, however alike two values are.

#ifndef TILEPROOF_VERIFY_EQUALITY_BY_DATA_H_
#define TILEPROOF_VERIFY_EQUALITY_BY_DATA_H_

#include "absl/functional/function_ref.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// `source`, with each value that its own index arithmetic reads replaced by one
// of `target`'s that refines it.
Term WithDataOf(Term source, Term target,
                absl::FunctionRef<bool(Term source, Term target)> refines);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_BY_DATA_H_
