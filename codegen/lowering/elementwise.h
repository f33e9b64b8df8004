// Lowers the ops of `arith` and `math`, on one element. Their flags are
// ignored. Floats are IEEE's to the bit, but for the functions of
// math_functions.h.

#ifndef TILEPROOF_CODEGEN_LOWERING_ELEMENTWISE_H_
#define TILEPROOF_CODEGEN_LOWERING_ELEMENTWISE_H_

#include "codegen/lowering/thread.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace tileproof::lowering {

// A value for each result of `op`. Empty if it has no lowering.
Registers Apply(Thread& thread, mlir::Operation* op, const Registers& operands);

llvm::Value* Combine(Builder& b, mlir::arith::AtomicRMWKind kind,
                     llvm::Value* x, llvm::Value* y);

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_ELEMENTWISE_H_
