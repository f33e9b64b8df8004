// The part of a reproducer that calls a function on a counterexample.

#ifndef TILEPROOF_TOOLS_REPRODUCER_DRIVER_H_
#define TILEPROOF_TOOLS_REPRODUCER_DRIVER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/verdict.h"

namespace tileproof {

// A file that ends with an argument's memory.
struct InputFile {
  std::string name;
  int64_t elements = 0;
  int64_t bytes = 0;
};

// The text of @main and its helpers. It prints a line for each shape and each
// element of `outputs`, or only for the one that the witness names.
std::string WriteDriver(mlir::func::FuncOp function, const Refuted& refuted,
                        const std::vector<InputFile>& inputs,
                        const std::vector<Output>& outputs);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPRODUCER_DRIVER_H_
