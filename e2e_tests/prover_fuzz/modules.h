// What the parts of the fuzzer share in handling MLIR.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_MODULES_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_MODULES_H_

#include <string>
#include <string_view>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace tileproof::fuzz {

using Module = mlir::OwningOpRef<mlir::ModuleOp>;

// The process's context. It has all that passes need, so that a forked worker
// has nothing to load, and it prints no diagnostics.
mlir::MLIRContext& Context();

// Null if `text` is no valid module.
Module Parse(std::string_view text);
std::string Print(mlir::Operation* op);
mlir::func::FuncOp Entry(mlir::ModuleOp module);
// Those within functions, but for the bodies that named linalg ops imply.
std::vector<mlir::Operation*> VisibleOps(mlir::ModuleOp module);
// The values that `op` could use, and that have `type`.
std::vector<mlir::Value> ValuesAbove(mlir::Operation* op, mlir::Type type);

// Each of these may leave the module in any state if it fails.
bool RunPasses(mlir::ModuleOp module, std::string_view pipeline);
// In `script`, %root is the module, %op is `op`, and !op is a handle's type.
bool RunScript(mlir::ModuleOp module, mlir::Operation* op,
               std::string_view script);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_MODULES_H_
