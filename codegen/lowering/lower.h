// The last lowering: from a kernel, which speaks of whole tiles, to the LLVM IR
// of one thread. It is trusted, so it decides nothing: each op becomes the same
// op on the thread's registers, or the instructions that ir/kernel/issues.h
// lists for it.

#ifndef TILEPROOF_CODEGEN_LOWERING_LOWER_H_
#define TILEPROOF_CODEGEN_LOWERING_LOWER_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "ir/kernel/target.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace tileproof::lowering {

class Family;

// Adds `kernel` to `module`. An op that has no lowering is an error.
absl::Status LowerKernel(mlir::func::FuncOp kernel, const tpk::Target& target,
                         const Family& family, llvm::Module& module);

// Each kind of op within `root` whose result is not exact, in order and with
// its bound: "math.exp to 2 ulp".
std::vector<std::string> ApproximationsIn(mlir::Operation* root,
                                          const tpk::Target& target);

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_LOWER_H_
