// Integer expressions and conditions as Z3's. No bit-vector takes part: data
// that is read as an integer is an uninterpreted function of its index.

#ifndef TILEPROOF_VERIFY_SOLVER_INTEGER_ENCODING_H_
#define TILEPROOF_VERIFY_SOLVER_INTEGER_ENCODING_H_

#include <cstdint>
#include <map>

#include "verify/terms/term.h"
#include "z3++.h"

namespace tileproof::prover {

class IntegerEncoding {
 public:
  explicit IntegerEncoding(z3::context& context)
      : context_(context), definitions_(context) {}

  z3::expr Encode(Term term);
  // The condition, with the definitions of all atoms encoded so far.
  z3::expr Formula(Term condition);

 private:
  z3::expr Translate(Term term);
  z3::expr Data(Term atom);
  z3::expr_vector EncodeAll(TermSpan terms);

  z3::context& context_;
  z3::expr_vector definitions_;
  // By id. Z3 reuses the numbers of what is released, and its search follows
  // them, so the order of release must not depend on addresses.
  std::map<uint32_t, z3::expr> encoded_;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SOLVER_INTEGER_ENCODING_H_
