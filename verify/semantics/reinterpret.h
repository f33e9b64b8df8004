// Finds which elements of a buffer an offset and strides name.

#ifndef TILEPROOF_VERIFY_SEMANTICS_REINTERPRET_H_
#define TILEPROOF_VERIFY_SEMANTICS_REINTERPRET_H_

#include "absl/status/statusor.h"
#include "verify/semantics/execution.h"
#include "verify/semantics/executor.h"
#include "verify/semantics/window.h"

namespace tileproof::prover {

// The window on `buffer` with these addresses. At best they are those of a
// slice of it, in any order of dimensions, or of a dense run of a dense buffer:
// over strides (N, 1), offset i * N + j with strides (1, N) is a transposed
// slice at (i, j). Otherwise the window may stray.
absl::StatusOr<Window> Reinterpret(Executor& executor, const Buffer& buffer,
                                   TermSpan shape, const Layout& layout);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_REINTERPRET_H_
