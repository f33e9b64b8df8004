// A domain in other coordinates, in which quotients and remainders are
// variables: t in [0, 18) under t div 6 becomes 6*q + r, for q in [0, 3) and r
// in [0, 6). Range reasoning is weak on nested quotients, and strong on that.

#ifndef TILEPROOF_VERIFY_LAUNCH_DIGITS_H_
#define TILEPROOF_VERIFY_LAUNCH_DIGITS_H_

#include "absl/functional/function_ref.h"
#include "verify/launch/domain.h"

namespace tileproof::launch {

class Digits {
 public:
  // Takes apart the quotients of `terms`, as far as their form allows.
  Digits(const Domain& domain, TermSpan terms);

  // Each point of the domain meets these, so what they imply of In(claim) holds
  // of the claim at every point.
  Facts& facts() const { return *facts_; }
  // Fewer, and quicker: without those on a tile's number if `terms`, which are
  // in these coordinates, use it only through digits.
  Facts& FactsAbout(TermSpan terms) const;
  // Whether `proves` holds under those, or else under all. Where no mask bounds
  // the highest digit, only the number of tiles does.
  bool ProveAbout(TermSpan terms, absl::FunctionRef<bool(Facts&)> proves) const;

  Term In(Term term) const;
  Terms In(TermSpan terms) const;
  // Back in the domain's own variables.
  Terms Out(TermSpan terms) const;

 private:
  bool Split(TermSpan terms);

  Terms variables_;
  Terms values_;  // Of those, in the new coordinates.
  Terms open_;    // The new coordinates.
  Terms digits_;
  Terms meanings_;  // Of those, in the domain's variables.
  Terms conditions_;
  Terms absorbed_;  // Variables of what is divided by a size.
  Facts* outside_;
  Facts* facts_;
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_DIGITS_H_
