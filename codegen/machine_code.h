// Turns kernels into the code that their target's driver loads.

#ifndef TILEPROOF_CODEGEN_MACHINE_CODE_H_
#define TILEPROOF_CODEGEN_MACHINE_CODE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/kernel/target.h"
#include "llvm/ADT/ArrayRef.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

// For each kernel, a linked code object for AMD or PTX for NVIDIA. They are
// compiled by `threads` threads, or for 0 by one for each core, and the result
// is the same on every run.
absl::StatusOr<std::vector<std::string>> EmitCodeObjects(
    llvm::ArrayRef<mlir::func::FuncOp> kernels, const tpk::Target& target,
    int threads = 0);

// The same instructions, as text.
absl::StatusOr<std::string> EmitAssembly(mlir::func::FuncOp kernel,
                                         const tpk::Target& target);

// Of a file of that text.
const char* AssemblyExtension(const tpk::Target& target);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_MACHINE_CODE_H_
