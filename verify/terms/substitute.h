// Rebuilding terms from changed parts.

#ifndef TILEPROOF_VERIFY_TERMS_SUBSTITUTE_H_
#define TILEPROOF_VERIFY_TERMS_SUBSTITUTE_H_

#include "absl/functional/function_ref.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// A term of the same kind with other operands, in normal form.
Term Rebuild(Term term, TermSpan operands);
Term MapOperands(Term term, absl::FunctionRef<Term(Term)> map);

// Replaces free variables, all at once. No binder captures a replacement.
Term Substitute(Term term, TermSpan variables, TermSpan replacements);

// The same binder over new variables, which nothing else mentions.
Term Freshen(Term binder);

// Calls `visit` once on each distinct subterm that it reaches, parents first.
// It goes into a term's operands only if `visit` returns true.
void Walk(Term root, absl::FunctionRef<bool(Term)> visit);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_SUBSTITUTE_H_
