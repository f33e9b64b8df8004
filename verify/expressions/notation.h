// Index expressions and conditions as a person writes them, with the remainders
// and minima that their normal form spells out put together again.

#ifndef TILEPROOF_VERIFY_EXPRESSIONS_NOTATION_H_
#define TILEPROOF_VERIFY_EXPRESSIONS_NOTATION_H_

#include <optional>
#include <string>

#include "verify/terms/term.h"

namespace tileproof::prover {

// Such as "8*(i floordiv 8) + (k mod 4)" or "k < min(16, n)". None if it is too
// long to read, has a variable without a name, or computes on data.
std::optional<std::string> Notate(Term term, const TermMap<std::string>& names);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EXPRESSIONS_NOTATION_H_
