// The CUDA driver's error codes, as the emulator gives them.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_CUDA_ERRORS_H_
#define TILEPROOF_RUNTIME_SIM_PTX_CUDA_ERRORS_H_

#include <string_view>

#include "absl/status/status.h"
#include "runtime/cuda/cuda_abi.h"
#include "runtime/sim/fault.h"

namespace tileproof::cuda {

// Returns `error`. cuGetErrorString then adds the cause to its text, until this
// thread's next failure.
CUresult Fail(CUresult error, std::string_view cause);

CUresult ToResult(const absl::Status& status);
CUresult ErrorOf(sim::Check check);

}  // namespace tileproof::cuda

#endif  // TILEPROOF_RUNTIME_SIM_PTX_CUDA_ERRORS_H_
