#include "verify/check.h"

namespace tileproof {

absl::StatusOr<std::vector<FunctionVerdict>> Check(mlir::ModuleOp,
                                                   mlir::ModuleOp,
                                                   const CheckOptions&) {
  return std::vector<FunctionVerdict>{{"", Unknown{"there is no prover", {}}}};
}

}  // namespace tileproof
