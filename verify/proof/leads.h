// Turns a doubt into small concrete inputs for the interpreter to try.

#ifndef TILEPROOF_VERIFY_PROOF_LEADS_H_
#define TILEPROOF_VERIFY_PROOF_LEADS_H_

#include <optional>
#include <vector>

#include "verify/proof/arguments.h"
#include "verify/proof/doubt.h"
#include "verify/replay/lead.h"
#include "verify/solver/solver.h"

namespace tileproof::prover {

// A model of the condition with small sizes, none zero if that can be, or none.
std::optional<Solver::Model> FindSmallModel(
    Solver& solver, const std::vector<Argument>& arguments, Term condition,
    TermSpan wanted);

// `defined` is a condition that the source's inputs meet.
std::vector<Lead> FindLeads(Solver& solver,
                            const std::vector<Argument>& arguments,
                            Term defined, const Doubt& doubt);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_PROOF_LEADS_H_
