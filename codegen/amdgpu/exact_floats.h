// Keeps LLVM's AMDGPU back end from the shortcuts that are not IEEE's.

#ifndef TILEPROOF_CODEGEN_AMDGPU_EXACT_FLOATS_H_
#define TILEPROOF_CODEGEN_AMDGPU_EXACT_FLOATS_H_

#include "llvm/IR/Module.h"

namespace tileproof::amdgpu {

// Comes after all optimisation, which would bring the forms back.
void KeepFloatsExact(llvm::Module& module);

}  // namespace tileproof::amdgpu

#endif  // TILEPROOF_CODEGEN_AMDGPU_EXACT_FLOATS_H_
