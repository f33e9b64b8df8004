// Scalar ops on constants.

#ifndef TILEPROOF_VERIFY_TERMS_CONSTANT_FOLD_H_
#define TILEPROOF_VERIFY_TERMS_CONSTANT_FOLD_H_

#include "llvm/ADT/APFloat.h"
#include "verify/terms/scalar.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// The constant or poison that the op gives, or null if an operand is no
// constant or the result is not determined.
Term FoldConstants(ScalarOperation operation, Sort result, TermSpan operands);

Sort FloatSort(const llvm::fltSemantics& format);
const llvm::fltSemantics& FormatOf(Sort sort);

Term FloatConstant(Graph& graph, const llvm::APFloat& value);
llvm::APFloat FloatValue(Term constant);
// Whether the terms are identical, or both NaN: all NaNs are equal.
bool IsSameValue(Term a, Term b);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_CONSTANT_FOLD_H_
