// The two index expressions that disagree in a counterexample.

#ifndef TILEPROOF_VERIFY_EXPRESSIONS_MISMATCH_H_
#define TILEPROOF_VERIFY_EXPRESSIONS_MISMATCH_H_

#include "verify/proof/proof.h"
#include "verify/verdict.h"

namespace tileproof::prover {

// Gives the interpreter's mismatch, if it has one, its expressions from the
// failed proof. An expression counts only if, on the counterexample, it yields
// the element that the interpreter read. Without two that differ, the mismatch
// is dropped.
void ExpressMismatch(const Proof& proof, Refuted& refuted);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EXPRESSIONS_MISMATCH_H_
