// What a source needs inside its loops and branches, for all iterations.

#ifndef TILEPROOF_VERIFY_PROOF_ASSUMPTIONS_H_
#define TILEPROOF_VERIFY_PROOF_ASSUMPTIONS_H_

#include <optional>
#include <vector>

#include "verify/index/facts.h"
#include "verify/semantics/execution.h"
#include "verify/solver/solver.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

class Assumptions {
 public:
  Assumptions(Solver& solver, const Execution& source)
      : solver_(solver), source_(source) {}

  // Whether the condition holds under the facts, which extend the source's, on
  // every input on which the source is defined. `counters` are those in scope.
  bool Prove(Facts& facts, Term condition,
             const std::vector<Counter>& counters);

  // A condition on the arguments that the source's being defined implies.
  Term OnArguments();

  // Whether some input is found that meets all that Prove has drawn on.
  bool CanHold();

 private:
  // For all values of the counters, the premise implies the conclusion.
  struct Rule {
    std::vector<Counter> counters;
    Term premise;
    Term conclusion;
  };
  struct Instance {
    Term premise;
    Term conclusion;
  };

  const std::vector<Rule>& Rules();
  std::vector<Instance> Instances(Term goal,
                                  const std::vector<Counter>& counters);
  // Whether the facts imply it, of values that match the source's.
  bool HoldsOfSameData(Facts& facts, Term premise);
  // What the facts say of the source's values, said of those in `goal` that
  // match them.
  Term OfSameData(Facts& facts, Term goal);

  Solver& solver_;
  const Execution& source_;
  std::optional<std::vector<Rule>> rules_;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_PROOF_ASSUMPTIONS_H_
