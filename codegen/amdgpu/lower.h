// The last lowering: from a kernel, which speaks of whole tiles, to the LLVM IR
// of one thread. It is trusted, so it decides nothing: each op becomes the same
// op on the thread's registers, and an access is as wide as its facts allow.

#ifndef TILEPROOF_CODEGEN_AMDGPU_LOWER_H_
#define TILEPROOF_CODEGEN_AMDGPU_LOWER_H_

#include "absl/status/status.h"
#include "ir/kernel/target.h"
#include "llvm/IR/Module.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof::amdgpu {

// Adds `kernel` to `module`. An op that has no lowering is an error.
absl::Status LowerKernel(mlir::func::FuncOp kernel, const tpk::Target& target,
                         llvm::Module& module);

}  // namespace tileproof::amdgpu

#endif  // TILEPROOF_CODEGEN_AMDGPU_LOWER_H_
