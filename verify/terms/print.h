// Terms as text, for failing tests and for debugging.

#ifndef TILEPROOF_VERIFY_TERMS_PRINT_H_
#define TILEPROOF_VERIFY_TERMS_PRINT_H_

#include <ostream>
#include <string>

#include "verify/terms/term.h"

namespace tileproof::prover {

// Such as "(4*v1 + (v2 div 8) >= 0)". What lies too deep is left out.
std::string ToString(Term term);

inline std::ostream& operator<<(std::ostream& stream, Term term) {
  return stream << ToString(term);
}

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_PRINT_H_
