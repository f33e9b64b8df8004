// Constant and uninitialised values, which several dialects make.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_VALUE_OPS_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_VALUE_OPS_H_

#include <functional>

#include "verify/replay/ops/compiler.h"

namespace tileproof::replay {

// Makes the row-major contents of `attribute`, which `op` holds.
using ContentsMaker = std::function<Contents*(Machine&)>;
ContentsMaker CompileElements(Compiler& compiler, mlir::Operation* op,
                              mlir::Attribute attribute);

// Emits a tensor or vector of poison.
void EmitUninitialized(Compiler& compiler, mlir::Value value,
                       mlir::ValueRange dynamic_sizes);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_VALUE_OPS_H_
