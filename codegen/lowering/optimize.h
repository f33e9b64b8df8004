// The LLVM passes between the lowering and code generation.

#ifndef TILEPROOF_CODEGEN_LOWERING_OPTIMIZE_H_
#define TILEPROOF_CODEGEN_LOWERING_OPTIMIZE_H_

#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace tileproof::lowering {

void CleanUp(llvm::Module& module, llvm::TargetMachine& machine,
             llvm::StringRef first_passes = "");

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_OPTIMIZE_H_
