// What is known at a point of a proof, and what follows from it by range
// reasoning alone. Facts form a tree: each node adds one condition to its
// parent's, and remembers its answers.
//
//   Facts& tile = root.With(InRange(i, graph.Int(8)));
//   tile.Simplify(FloorDiv(t * 8 + i, graph.Int(8)));  // t

#ifndef TILEPROOF_VERIFY_INDEX_FACTS_H_
#define TILEPROOF_VERIFY_INDEX_FACTS_H_

#include <memory>

#include "verify/terms/term.h"

namespace tileproof::prover {

class Facts {
 public:
  // Knows nothing.
  explicit Facts(Graph& graph) : graph_(graph) {}
  Facts(const Facts&) = delete;
  Facts& operator=(const Facts&) = delete;

  Graph& graph() const { return graph_; }

  // These facts and one more. The result lives as long as the root.
  Facts& With(Term condition);
  // The same for each in turn, so that an earlier one simplifies a later.
  Facts& WithEach(TermSpan conditions);

  // The conditions added since `ancestor`, or all of them, newest first.
  Terms Conditions(const Facts* ancestor = nullptr) const;
  // Those that share a variable with `term`, or with another such condition.
  Terms ConditionsAround(Term term) const;
  bool MentionsAny(TermSpan variables) const;

  // Both are one-sided: false means "not shown".
  bool Implies(Term condition);
  bool IsKnownEmpty();

  // A term that is equal wherever the facts hold. It does not look into the
  // arrays that the term reads, which so keep their identity.
  Term Simplify(Term term);
  Terms Simplify(TermSpan terms);

 private:
  friend class Simplifier;

  // Whether range reasoning shows that the condition, as it stands, is false.
  bool Excludes(Term condition);
  Facts& Child(Term condition);
  // What a variable is known to equal, or null.
  Term ValueOf(Term variable) const;

  Graph& graph_;
  Facts* parent_ = nullptr;
  Term condition_;
  // Set if the condition says that this variable equals this term.
  Term solved_variable_;
  Term solved_value_;

  TermMap<std::unique_ptr<Facts>> children_;
  TermMap<Facts*> extensions_;
  TermMap<bool> excluded_;
  TermMap<Term> simplified_;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_INDEX_FACTS_H_
