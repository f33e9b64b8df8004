// Lowers the kernel ops that become particular AMD instructions.

#ifndef TILEPROOF_CODEGEN_AMDGPU_HARDWARE_OPS_H_
#define TILEPROOF_CODEGEN_AMDGPU_HARDWARE_OPS_H_

#include "absl/status/status.h"
#include "codegen/amdgpu/thread.h"
#include "ir/kernel/tpk_ops.h"

namespace tileproof::amdgpu {

inline constexpr unsigned kGlobalAddressSpace = 1;
inline constexpr unsigned kSharedAddressSpace = 3;

// The descriptor through which buffer instructions reach `pointer`.
llvm::Value* MakeBufferResource(Thread& thread, llvm::Value* pointer);

void LowerAccess(Thread& thread, tpk::AccessOpInterface access);
void LowerBarrier(Thread& thread);
absl::Status LowerMma(Thread& thread, tpk::MmaOp mma);

}  // namespace tileproof::amdgpu

#endif  // TILEPROOF_CODEGEN_AMDGPU_HARDWARE_OPS_H_
