// arith's ops on i32, i64 and i1, over integers that count modulo 2^32 or 2^64
// and over conditions. Each result shows the powers of two that divide it as
// factors of its coefficients, so that most facts follow from the normal form
// alone.

#ifndef TILEPROOF_VERIFY_KERNEL_WRAPPING_H_
#define TILEPROOF_VERIFY_KERNEL_WRAPPING_H_

#include <cstdint>

#include "mlir/IR/Operation.h"
#include "verify/terms/term.h"

namespace tileproof::tpk {

using prover::Term;
using prover::TermSpan;

// The same element of `type`: for i32, with coefficients that fit 32 bits.
Term Reduced(Term integer, mlir::Type type);

// The number that an i32 stands for.
Term Exact32(Term integer, bool is_signed);

Term Select(Term condition, Term a, Term b, mlir::Type type);

// The greatest power of two, up to 2^32, that divides every coefficient.
int64_t VisibleFactor(Term integer);

// Null for an op that is not modelled. `exact` gives the number that an operand
// stands for.
using Reader = llvm::function_ref<Term(Term integer, bool is_signed)>;
Term Interpret(mlir::Operation* op, TermSpan operands, Reader exact);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_VERIFY_KERNEL_WRAPPING_H_
