// Plans a function, with kernels for each dispatch that between them take every
// valid call.

#ifndef TILEPROOF_CODEGEN_KERNEL_VARIANTS_H_
#define TILEPROOF_CODEGEN_KERNEL_VARIANTS_H_

#include "absl/status/statusor.h"
#include "ir/kernel/target.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"

namespace tileproof {

// Adds the kernels to `kernels`; each is to become the code object of its place
// there. A dispatch gets, in this order: an `aligned` kernel if the usual
// strides and some alignment make an access wide; an `unaligned` one if some
// sizes would not fit that; and a `general` one, which has no conditions.
absl::StatusOr<Package::Function> BuildVariants(mlir::func::FuncOp source,
                                                mlir::func::FuncOp dispatched,
                                                const tpk::Target& target,
                                                mlir::ModuleOp kernels);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_VARIANTS_H_
