// Guesses the point that gives expressions their values: from 64*t + k = x,
// that t is x div 64 and k is x mod 64. Nothing here is trusted; callers prove
// what they need of the guess.

#ifndef TILEPROOF_VERIFY_LAUNCH_INVERT_H_
#define TILEPROOF_VERIFY_LAUNCH_INVERT_H_

#include <optional>
#include <vector>

#include "verify/launch/domain.h"

namespace tileproof::launch {

struct Equation {
  Term expression;  // In the domain's variables.
  Term value;       // Any variable in it is known, whatever its name.
  bool operator==(const Equation&) const = default;
};

// A value for each of the domain's variables, simplified under `known`. Earlier
// equations are used first.
Terms Invert(const Domain& domain, std::vector<Equation> equations,
             Facts& known);

// A quotient whose dividend is linear in some variables, and counts `unit` in
// ones. Its divisor is free of them.
struct Quotient {
  Term dividend;
  Term divisor;
  Term unit;
};
// The one of least divisor, which gives the lowest digit.
std::optional<Quotient> LowestQuotient(TermSpan terms, TermSpan variables);
inline constexpr int kMostSplits = 16;

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_INVERT_H_
