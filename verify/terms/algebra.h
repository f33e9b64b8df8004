// The laws that binary scalar ops obey, without their poison flags.

#ifndef TILEPROOF_VERIFY_TERMS_ALGEBRA_H_
#define TILEPROOF_VERIFY_TERMS_ALGEBRA_H_

#include "verify/terms/scalar.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

bool IsCommutative(ScalarOp op);
// Bit for bit. Float sums and products are so only by an allowance.
bool IsAssociative(ScalarOp op);

// The constant e with op(x, e) = x for every x, or null: -0 for a float sum.
Term NeutralElement(Graph& graph, ScalarOp op, Sort sort);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_ALGEBRA_H_
