// Plans a function, with kernels for each dispatch that between them take every
// call within the target's limits.

#ifndef TILEPROOF_CODEGEN_KERNEL_VARIANTS_H_
#define TILEPROOF_CODEGEN_KERNEL_VARIANTS_H_

#include "absl/status/statusor.h"
#include "ir/kernel/target.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"

namespace tileproof {

// Adds the kernels to `kernels`; each is to become the code object of its place
// there. A dispatch gets a `general` kernel, which takes any strides, and
// before it an `aligned` one if the usual strides and some alignment make an
// access wide.
absl::StatusOr<Package::Function> BuildVariants(mlir::func::FuncOp source,
                                                mlir::func::FuncOp dispatched,
                                                const tpk::Target& target,
                                                mlir::ModuleOp kernels);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_VARIANTS_H_
