// Scalar expressions on sampled values. Z3 takes long to find that two differ;
// a sample does not.

#ifndef TILEPROOF_VERIFY_EQUALITY_SAMPLES_H_
#define TILEPROOF_VERIFY_EQUALITY_SAMPLES_H_

#include "verify/terms/term.h"

namespace tileproof::prover {

// A leaf is a subterm that Z3 does not interpret, or one that `replaced` holds.
Term ReplaceLeaves(Term term, TermMap<Term>& replaced);

// Whether values are found for the leaves on which `target` does not refine
// `source`.
bool DiffersOnASample(Term source, Term target);

// What the ops give for some values of their leaves, or null.
Term ValueOnASample(Term term);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_SAMPLES_H_
