// Turns a kernel into PTX, which NVIDIA's driver compiles as it loads it.

#ifndef TILEPROOF_CODEGEN_NVPTX_PTX_H_
#define TILEPROOF_CODEGEN_NVPTX_PTX_H_

#include <string>

#include "absl/status/statusor.h"
#include "ir/kernel/target.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof::nvptx {

absl::StatusOr<std::string> Compile(mlir::func::FuncOp kernel,
                                    const tpk::Target& target);

}  // namespace tileproof::nvptx

#endif  // TILEPROOF_CODEGEN_NVPTX_PTX_H_
