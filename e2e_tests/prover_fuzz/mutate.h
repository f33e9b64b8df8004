// Small random edits, of the kinds that faulty passes make.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_MUTATE_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_MUTATE_H_

#include <string>

#include "e2e_tests/prover_fuzz/generator/random.h"
#include "mlir/IR/BuiltinOps.h"

namespace tileproof::fuzz {

// Tries one edit, and says what it was: empty if none was made. The module may
// be invalid afterwards, or mean what it did.
std::string Mutate(mlir::ModuleOp module, Random& random);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_MUTATE_H_
