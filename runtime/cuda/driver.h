// NVIDIA's GPUs, through the CUDA driver. Code objects are PTX, which the
// driver compiles as it loads them.

#ifndef TILEPROOF_RUNTIME_CUDA_DRIVER_H_
#define TILEPROOF_RUNTIME_CUDA_DRIVER_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "runtime/device.h"

namespace tileproof::cuda {

// The library's first device that runs PTX for `target`: for "sm_90", one of
// compute capability 9.0 or later. It works in the device's primary context,
// which the CUDA runtime and the frameworks use too.
absl::StatusOr<Device> Open(const std::string& library,
                            std::string_view target);

}  // namespace tileproof::cuda

#endif  // TILEPROOF_RUNTIME_CUDA_DRIVER_H_
