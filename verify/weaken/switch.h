// What an instrumented copy of the prover calls at each site. No program that
// ships has these calls. $WEAKEN_SITE names the one site that is off.

#ifndef TILEPROOF_VERIFY_WEAKEN_SWITCH_H_
#define TILEPROOF_VERIFY_WEAKEN_SWITCH_H_

namespace tileproof::weaken {

bool IsOff(unsigned site);

// Notes that the running test got here, and whether it would then go on
// otherwise if the site were off.
void Reach(unsigned site, bool matters);

// Gives `value`. With the site off, a guard is `weak` and is not evaluated.
inline bool Guard(unsigned site, bool weak, bool value) {
  Reach(site, value != weak);
  return value;
}

// Whether to leave out a call that adds an obligation.
inline bool Skips(unsigned site) {
  Reach(site, true);
  return IsOff(site);
}

// The condition of an obligation, or else true.
template <typename Term>
Term Obliged(unsigned site, bool applies, Term condition) {
  if (!applies) return condition;
  Reach(site, !condition.IsTrue());
  return IsOff(site) ? condition.graph().Bool(true) : condition;
}

}  // namespace tileproof::weaken

#endif  // TILEPROOF_VERIFY_WEAKEN_SWITCH_H_
