// Takes one kernel through the last lowering and one of LLVM's back ends.

#ifndef TILEPROOF_CODEGEN_LOWERING_COMPILE_H_
#define TILEPROOF_CODEGEN_LOWERING_COMPILE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "codegen/lowering/family.h"
#include "ir/kernel/target.h"
#include "llvm/Support/CodeGen.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof::lowering {

// The back end must have been initialised.
struct BackEnd {
  const char* triple;
  const char* features;
};

absl::StatusOr<std::string> Compile(mlir::func::FuncOp kernel,
                                    const tpk::Target& target,
                                    const Family& family, BackEnd back_end,
                                    llvm::CodeGenFileType format);

// For a switch of LLVM's that has no other interface. It is the initial value
// that is set, as lld resets every option.
void TurnOnLlvmOption(std::string_view name);

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_COMPILE_H_
