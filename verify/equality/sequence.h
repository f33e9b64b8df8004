// A reduction as the list of its steps, grouped by the loops that run them.
// Two reductions agree if they take the same steps at the same positions,
// however they are tiled, peeled or unrolled.

#ifndef TILEPROOF_VERIFY_EQUALITY_SEQUENCE_H_
#define TILEPROOF_VERIFY_EQUALITY_SEQUENCE_H_

#include <optional>
#include <vector>

#include "verify/index/facts.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

struct Step;
using Sequence = std::vector<Step>;

// Either one action, or a loop over [0, count).
struct Step {
  Term action;
  Term counter = {};
  Term count = {};
  Sequence body = {};
};

// A loop of one trip where the condition holds, and none elsewhere.
Step Guarded(Term condition, Sequence body);

// One action of a sequence, for all values of the counters around it.
struct PlacedAction {
  Term action;
  Terms ranges;   // Of those counters, outermost first.
  Term position;  // How many actions run before it.
};

struct Placement {
  std::vector<PlacedAction> actions;
  Term length;
};

// No answer unless all trips of each loop but its last are equally long.
std::optional<Placement> Place(const Sequence& sequence, Facts& facts);

// One action of a sequence, with the loops around it, outermost first.
struct NestedAction {
  Term action;
  Terms counters = {};
  Terms counts = {};

  // The facts wherever it runs.
  Facts& Inside(Facts& facts) const;
};
std::vector<NestedAction> ActionsOf(const Sequence& sequence);

// The same actions in the same order, with each loop over tiles and the loop
// within a tile made one: "for t, for i: f(8t + i)" becomes "for k: f(k)".
Sequence Untiled(const Sequence& sequence, Facts& facts);

// Replaces a free variable in every action and count.
Sequence Substitute(const Sequence& sequence, Term variable, Term value);

// The same sequence with no count that depends on a counter: each loop runs as
// long as it does at first, and its extra actions are `idle`.
std::optional<Sequence> Rectangular(const Sequence& sequence, Term idle,
                                    Facts& facts);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_SEQUENCE_H_
