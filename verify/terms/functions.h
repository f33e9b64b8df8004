// What is known of the opaque functions: their values at constants.

#ifndef TILEPROOF_VERIFY_TERMS_FUNCTIONS_H_
#define TILEPROOF_VERIFY_TERMS_FUNCTIONS_H_

#include "verify/terms/scalar.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// The constant or poison that a function with an exact definition, such as
// math.floor, gives. Null if it has none, or an operand is no constant.
Term FoldFunction(ScalarOperation operation, Sort result, TermSpan operands);

// The float nearest to the true value of an approximated function, such as
// math.exp, of constants. Null if `call` is anything else.
Term NearestValue(Term call);

// The same bits in another sort of the same width.
Term Bitcast(Term value, Sort sort);

// The same value, behind an opaque op that Z3 does not look into.
Term Sealed(Term value);
bool IsSealed(Term term);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_FUNCTIONS_H_
