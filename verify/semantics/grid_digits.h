// A parallel loop in other coordinates. One counter below A * B that the body
// takes apart as z div B and z mod B becomes two, below A and below B, so that
// no question about the body divides by a size.

#ifndef TILEPROOF_VERIFY_SEMANTICS_GRID_DIGITS_H_
#define TILEPROOF_VERIFY_SEMANTICS_GRID_DIGITS_H_

#include "absl/functional/function_ref.h"
#include "mlir/IR/Block.h"
#include "verify/semantics/executor.h"

namespace tileproof::prover {

// The points of its box and the loop's iterations correspond one to one.
class GridDigits {
 public:
  // `bind` gives the variables of `body` their values at some counters.
  GridDigits(Executor& executor, mlir::Block& body, TermSpan counts,
             absl::FunctionRef<void(TermSpan counters)> bind);

  TermSpan counts() const { return counts_; }
  // The loop's own counters at a point of the box.
  Terms CountersAt(TermSpan point) const;

 private:
  // Splits a digit in two, if one of `indices` divides it.
  bool Split(size_t digit, TermSpan indices, Facts& outside);

  Terms digits_;
  Terms counts_;
  Terms counters_;
  Terms values_;  // Of those, in the digits.
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_GRID_DIGITS_H_
