// MLIR's own way from a generated program to the LLVM dialect.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_LOWER_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_LOWER_H_

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "mlir/IR/BuiltinOps.h"

namespace tileproof::fuzz {

// Down to loops over memrefs. `observe` is called after each stage.
bool LowerToLoops(mlir::ModuleOp module,
                  const std::function<void(std::string_view stage)>& observe);

// The text of each symbol of the lowered module, by its name. The names of
// those that it defines get `prefix`, so that many modules can be joined. Empty
// if MLIR cannot lower it.
std::map<std::string, std::string> LowerToLlvm(mlir::ModuleOp module,
                                               const std::string& prefix);

// Call it before forking the processes that lower.
void PrepareLowering();

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_LOWER_H_
