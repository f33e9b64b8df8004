// What MLIR 21 gets wrong on the way to LLVM IR, where the interpreter cannot
// follow. lowering_faults.mlir has an example of each.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_LOWERING_FAULTS_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_LOWERING_FAULTS_H_

#include <optional>
#include <string_view>

#include "mlir/IR/BuiltinOps.h"

namespace tileproof::fuzz {

// Names one that an op of the program may meet.
std::optional<std::string_view> KnownFaultOfLowering(mlir::ModuleOp module);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_LOWERING_FAULTS_H_
