// Integer terms and conditions at one point. Nothing here is trusted: a point
// only tells a search where to look, and when to give up.

#ifndef TILEPROOF_VERIFY_INDEX_VALUATION_H_
#define TILEPROOF_VERIFY_INDEX_VALUATION_H_

#include <cstdint>

#include "verify/terms/term.h"

namespace tileproof::prover {

class Valuation {
 public:
  // What `point` has for a monomial such as x * y or x div 2.
  enum class Compound { kAsGiven, kRecomputed };

  // A variable that `point` lacks is 0.
  Valuation(const TermMap<int64_t>& point, Compound compound)
      : point_(point), compound_(compound) {}

  // False too once a number has left 64 bits.
  bool Meets(Term condition);

 private:
  bool Holds(Term condition);
  int64_t Of(Term integer);
  int64_t Compute(Term atom);

  const TermMap<int64_t>& point_;
  Compound compound_;
  TermMap<int64_t> computed_;
  bool overflowed_ = false;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_INDEX_VALUATION_H_
