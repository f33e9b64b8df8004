// Turns kernels into linked AMD code objects, without ROCm or another process.

#ifndef TILEPROOF_CODEGEN_AMDGPU_CODE_OBJECT_H_
#define TILEPROOF_CODEGEN_AMDGPU_CODE_OBJECT_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/kernel/target.h"
#include "llvm/ADT/ArrayRef.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof::amdgpu {

// A code object of version 5 for each kernel. The kernels are
// compiled in parallel, and the result is the same on every run.
absl::StatusOr<std::vector<std::string>> EmitCodeObjects(
    llvm::ArrayRef<mlir::func::FuncOp> kernels, const tpk::Target& target);

// The same instructions, as text.
absl::StatusOr<std::string> EmitAssembly(mlir::func::FuncOp kernel,
                                         const tpk::Target& target);

}  // namespace tileproof::amdgpu

#endif  // TILEPROOF_CODEGEN_AMDGPU_CODE_OBJECT_H_
