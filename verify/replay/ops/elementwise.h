// Lifts a function on scalars to an op on scalars, vectors or tensors.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_ELEMENTWISE_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_ELEMENTWISE_H_

#include <functional>

#include "verify/replay/ops/compiler.h"

namespace tileproof::replay {

// Takes up to three operands.
using Kernel = std::function<Scalar(Machine&, const Scalar*)>;

struct KernelTraits {
  // It is called on unknown operands too, rather than only on known ones.
  bool sees_unknowns = false;
  // It pins what it is not linear in. Otherwise all its operands are pinned.
  bool pins = false;
  // It may be undefined, so it runs on every element, used or not.
  bool traps = false;
};

void EmitElementwise(Compiler& compiler, mlir::Value result, Kernel kernel,
                     KernelTraits traits = {});

// Calls a kernel that takes known operands only.
Scalar Apply(Machine& machine, const Kernel& kernel,
             llvm::ArrayRef<Scalar> operands);

// As Apply, and records `op` as the origin of the result.
inline Scalar Combine(Machine& machine, mlir::Operation* op,
                      const Kernel& kernel, llvm::ArrayRef<Scalar> operands) {
  return machine.Computed(op, Apply(machine, kernel, operands), operands);
}

// Whether this is the divisor of an integer division or remainder.
bool IsDivisor(mlir::OpOperand& operand);

// The kernel of a binary arith op, such as "addi" or "maximumf", without flags.
Kernel IntegerKernel(llvm::StringRef name, const ElementType& type);
Kernel FloatKernel(llvm::StringRef name, const ElementType& type);
inline Kernel BinaryKernel(llvm::StringRef name, const ElementType& type) {
  return type.is_float() ? FloatKernel(name, type) : IntegerKernel(name, type);
}

// The kernel of an approximated function of one float, such as "math.exp".
Kernel LibraryKernel(Compiler& compiler, llvm::StringRef name,
                     const ElementType& type);

// As EmitElementwise, for an op that may have fastmath flags.
void EmitFloatOp(Compiler& compiler, mlir::Operation* op, Kernel kernel);
// Notes what the flags of `op` allow, and makes `kernel` keep their promises.
Kernel WithFastMath(Compiler& compiler, mlir::Operation* op, int arity,
                    Kernel kernel);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_ELEMENTWISE_H_
