// Orders the instructions of a matrix kernel, which LLVM's schedulers then
// leave.

#ifndef TILEPROOF_CODEGEN_AMDGPU_INTERLEAVE_H_
#define TILEPROOF_CODEGEN_AMDGPU_INTERLEAVE_H_

#include "llvm/IR/Function.h"

namespace tileproof::amdgpu {

// Runs before LLVM's clean-up, which would otherwise move the reads that end an
// iteration to the start of the next, where nothing covers their latency. It
// ends each main loop with a fence, which OrderMatrixKernel takes out.
void KeepReadsInMainLoops(llvm::Function& kernel);

// Runs after it. Spreads a main loop's accesses and barriers evenly between its
// matrix instructions, and does an epilogue a few stores at a time. Accesses
// keep their order, but for loads of buffers that the kernel does not write.
void OrderMatrixKernel(llvm::Function& kernel);

}  // namespace tileproof::amdgpu

#endif  // TILEPROOF_CODEGEN_AMDGPU_INTERLEAVE_H_
