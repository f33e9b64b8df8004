// What the program's integer ops mean in the mathematical integers.

#ifndef TILEPROOF_VERIFY_TERMS_INTEGER_OPS_H_
#define TILEPROOF_VERIFY_TERMS_INTEGER_OPS_H_

#include "verify/terms/scalar.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// An integer that wraps to the op's result, or null if none is known. For a
// 64-bit result it is the result itself, as 2^64 is no coefficient.
Term ExactResult(ScalarOperation operation, Sort result, TermSpan operands);

// Whether the product stays small, which those of wrapping values may not.
bool IsSafeToMultiply(Term a, Term b);

// The signed number that a value of `sort` holds for `integer`: 200 is -56 in
// eight bits.
Term Wrap(Term integer, Sort sort);

// integer != 0, with choices between constants turned into their conditions.
Term IsNonZero(Term integer);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_INTEGER_OPS_H_
