// A kernel's integers, where they are computed from sizes and counters alone.
// Each is held as a polynomial that equals it modulo 2^width. That is exact for
// sums and products; other ops need a proof that their operands fit.

#ifndef TILEPROOF_VERIFY_LAUNCH_INDEX_OPS_H_
#define TILEPROOF_VERIFY_LAUNCH_INDEX_OPS_H_

#include "mlir/IR/Operation.h"
#include "verify/launch/domain.h"
#include "verify/launch/inquiry.h"

namespace tileproof::launch {

bool IsIndexLike(Term value);

// Of an index-like value: an integer that wraps to it, and whether it is true.
Term Congruent(Term value);
Term Truth(Term value);
// The signed number that it is.
Term Exact(Inquiry& inquiry, Term value, const Domain& domain);

// What the op gives on index-like operands throughout the domain, or null if
// only the general semantics can say.
Term ComputeIndex(Inquiry& inquiry, mlir::Operation* op, TermSpan operands,
                  const Domain& domain);

// `result`, which the general semantics give for `op`, in the form that they
// give for the type that it stands for.
Term AsInProgram(mlir::Operation* op, TermSpan operands, Term result);

// Frontends compute sizes in i64. Such an op on index-like operands is index
// arithmetic to the launcher and to a kernel; any other value stays as it is.
Term AsSize(Term value);

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_INDEX_OPS_H_
