// Turns kernels into linked AMD code objects, without ROCm or another process.

#ifndef TILEPROOF_CODEGEN_AMDGPU_CODE_OBJECT_H_
#define TILEPROOF_CODEGEN_AMDGPU_CODE_OBJECT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "ir/kernel/target.h"
#include "llvm/Support/CodeGen.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof::amdgpu {

// An object file, or its assembly.
absl::StatusOr<std::string> Compile(mlir::func::FuncOp kernel,
                                    const tpk::Target& target,
                                    llvm::CodeGenFileType format);

// Makes a code object of version 5. Nothing may be compiled meanwhile, as lld
// resets LLVM's options.
absl::StatusOr<std::string> Link(std::string_view object);

}  // namespace tileproof::amdgpu

#endif  // TILEPROOF_CODEGEN_AMDGPU_CODE_OBJECT_H_
