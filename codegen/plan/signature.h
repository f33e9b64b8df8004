// A function's arguments, as the launcher and the kernels see them.

#ifndef TILEPROOF_CODEGEN_PLAN_SIGNATURE_H_
#define TILEPROOF_CODEGEN_PLAN_SIGNATURE_H_

#include <vector>

#include "absl/status/statusor.h"
#include "codegen/plan/evaluator.h"
#include "codegen/plan/formula.h"
#include "codegen/plan/view.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "runtime/package.h"

namespace tileproof {

// What a kernel takes for the strides that an argument's type leaves open.
enum class Strides {
  // Row-major for a tensor; for a memref, a last stride of 1.
  kUsual,
  kAny,
};

struct Signature {
  std::vector<Package::Argument> arguments;
  // Of each argument. Sizes that are known to be equal have one formula.
  std::vector<std::vector<Formula>> sizes;

  static absl::StatusOr<Signature> Of(mlir::func::FuncOp function);

  // All of an argument, from its first element on.
  View ViewOf(int argument, Strides strides) const;
  // An evaluator that knows the arguments of `function`.
  Evaluator Bind(mlir::func::FuncOp function, Strides strides) const;
};

absl::StatusOr<ElementType> ElementTypeOf(mlir::Type type, mlir::Operation* op);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_SIGNATURE_H_
