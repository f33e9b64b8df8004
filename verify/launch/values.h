// Decides whether what a kernel stores is what the source computes. It regroups
// reductions itself, and leaves the rest to the general matcher.

#ifndef TILEPROOF_VERIFY_LAUNCH_VALUES_H_
#define TILEPROOF_VERIFY_LAUNCH_VALUES_H_

#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "verify/launch/inquiry.h"

namespace tileproof::launch {

class ValueMatcher {
 public:
  explicit ValueMatcher(Inquiry& inquiry) : inquiry_(inquiry) {}

  // Wherever the facts hold, the source is poison or the two are equal. All
  // NaNs are, unless the inquiry says that their bits matter.
  bool Refines(Term source, Term target, Facts& facts);

 private:
  Term Expanded(Term term);
  bool KeepsNanBits(Term source, Term target, Facts& facts);
  bool Match(Term source, Term target, Facts& facts);
  bool MatchAfresh(Term source, Term target, Facts& facts);
  bool MatchInGeneral(Term source, Term target, Facts& facts);
  bool MatchByCases(Term source, Term target, Facts& facts);
  bool MatchOperands(Term source, Term target, Facts& facts);
  bool MatchSums(Term source, Term target, Facts& facts);
  bool MatchWidened(Term source, Term target, Facts& facts);

  Inquiry& inquiry_;
  prover::TermMap<Term> expanded_;
  absl::flat_hash_map<std::tuple<Term, Term, Facts*>, bool> answers_;
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_VALUES_H_
