// A program in f32, which shows how much its own f16 or bf16 rounding matters.

#ifndef TILEPROOF_TOOLS_WIDEN_FLOATS_H_
#define TILEPROOF_TOOLS_WIDEN_FLOATS_H_

#include "mlir/IR/BuiltinOps.h"

namespace tileproof {

// A copy in which each f16 and bf16 is an f32. Null if there is none, or if an
// op needs the narrow type, as a bitcast does.
mlir::OwningOpRef<mlir::ModuleOp> WidenFloats(mlir::ModuleOp module);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_WIDEN_FLOATS_H_
