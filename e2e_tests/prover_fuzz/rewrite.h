// Rewrites a program with a random step of upstream MLIR.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_REWRITE_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_REWRITE_H_

#include <string>

#include "e2e_tests/prover_fuzz/generator/random.h"
#include "mlir/IR/BuiltinOps.h"

namespace tileproof::fuzz {

struct Rewrite {
  // Whether it says that it succeeded. It may crash, or change nothing.
  bool Apply() const;

  mlir::ModuleOp module;
  mlir::Operation* op;
  std::string text;  // That of a step, with all choices made.
};

Rewrite ChooseRewrite(mlir::ModuleOp module, Random& random);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_REWRITE_H_
