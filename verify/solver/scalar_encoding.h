// Scalar values as Z3's bit-vectors and floats, each with its poison condition.
// A subterm that is not interpreted is an unknown value of its float classes.

#ifndef TILEPROOF_VERIFY_SOLVER_SCALAR_ENCODING_H_
#define TILEPROOF_VERIFY_SOLVER_SCALAR_ENCODING_H_

#include <cstdint>
#include <map>

#include "verify/terms/term.h"
#include "z3++.h"

namespace tileproof::prover {

struct EncodedScalar {
  z3::expr value;  // Z3 has one NaN, so == on these is equality of results.
  z3::expr poison;
};

class ScalarEncoding {
 public:
  explicit ScalarEncoding(z3::context& context)
      : context_(context), known_(context) {}

  static bool Interprets(Term term);
  EncodedScalar Encode(Term term);
  // What holds of the unknown values so far.
  const z3::expr_vector& known() const { return known_; }

 private:
  EncodedScalar Unknown(Term term);
  EncodedScalar Operation(Term term);

  z3::context& context_;
  z3::expr_vector known_;
  std::map<uint32_t, EncodedScalar> encoded_;  // By id, as in IntegerEncoding.
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SOLVER_SCALAR_ENCODING_H_
