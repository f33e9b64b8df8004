// Decides whether one term refines another: wherever the facts hold and the
// source is not poison, the target has the same value. It matches structure,
// and turns to the laws of rules.h and reductions.h where structure differs.

#ifndef TILEPROOF_VERIFY_EQUALITY_MATCHER_H_
#define TILEPROOF_VERIFY_EQUALITY_MATCHER_H_

#include <cstdint>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "verify/allowances.h"
#include "verify/index/facts.h"
#include "verify/solver/solver.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// A place where a match failed, which may or may not be a real difference.
struct Suspect {
  Facts* facts;
  Term condition;  // Under which the two sides were not shown to agree.
};

class Matcher {
 public:
  // `base` holds what is known of the sizes; all other facts must extend it.
  // It gives up after `patience` failures that no other way has made up for.
  Matcher(Solver& solver, Facts& base, Allowances allowed, int64_t patience);

  // One-sided, as are all answers here.
  bool Refines(Term source, Term target, Facts& facts);
  // Of two lambdas: the same shape, and refinement of every element.
  bool ArrayRefines(Term source, Term target, Facts& facts);
  // Refines, apart for where the condition holds and where it does not.
  bool RefinesByCases(Term condition, Term source, Term target, Facts& facts);
  // Each refines the other by no allowance and no flag, so either may be the
  // target's. It is only a quick look.
  bool AreEqual(Term a, Term b, Facts& facts) const;
  bool Proves(Facts& facts, Term condition);

  // Runs a step of the proof, and forgets the allowances it used if it fails.
  bool Attempt(absl::FunctionRef<bool()> step);
  // The same without Z3 and without suspects, for one guess among many.
  bool Guess(absl::FunctionRef<bool()> step);

  // Whether the caller or the source op's own `flags` permit this, in which
  // case the proof is taken to use it.
  bool Use(bool Allowances::* allowance, int64_t flags);
  void Suspects(Facts& facts, Term condition);

  // Values that are no poison on any input on which the source is defined.
  void TakeAsSound(Term value) { sound_.push_back(value); }
  const Terms& sound() const { return sound_; }

  Solver& solver() { return solver_; }
  bool guessing() const { return guessing_; }
  const Allowances& used() const { return used_; }
  // Whether some step asked for an allowance that was not given.
  bool wanted_more() const { return wanted_more_; }
  bool gave_up() const { return gave_up_ || solver_.OutOfTime(); }
  const std::vector<Suspect>& suspects() const { return suspects_; }

 private:
  struct Answer {
    bool refines;
    Allowances used;
  };

  bool Remembered(Term source, Term target, Facts& facts,
                  absl::FunctionRef<bool()> decide);
  bool Match(Term source, Term target, Facts& facts);
  bool MatchAlike(Term source, Term target, Facts& facts);
  bool MatchWholeArrays(Term source, Term target, Facts& facts);
  bool MatchReads(Term source, Term target, Facts& facts);
  bool MatchOps(Term source, Term target, Facts& facts);
  bool MatchFolds(Term source, Term target, Facts& facts);
  bool MatchFinalStates(Term source, Term target, Facts& facts);
  bool SameIndex(Term source, Term target, Facts& facts);

  Solver& solver_;
  Facts& base_;
  const Allowances allowed_;
  Allowances used_;
  bool wanted_more_ = false;
  bool heeds_flags_ = true;
  bool guessing_ = false;
  bool gave_up_ = false;
  int64_t patience_;
  int depth_ = 0;
  Terms sound_;
  std::vector<Suspect> suspects_;
  absl::flat_hash_map<std::tuple<Term, Term, Facts*, bool>, Answer> answers_;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_MATCHER_H_
