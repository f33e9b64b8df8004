// HIP's error codes, as far as the emulator gives them.

#ifndef TILEPROOF_RUNTIME_SIM_HIP_ERRORS_H_
#define TILEPROOF_RUNTIME_SIM_HIP_ERRORS_H_

#include <string_view>

#include "runtime/hip/hip_abi.h"

namespace tileproof::sim {

using hip::hipError_t;
using hip::hipSuccess;
inline constexpr hipError_t hipErrorInvalidValue{1};
inline constexpr hipError_t hipErrorOutOfMemory{2};
inline constexpr hipError_t hipErrorInvalidConfiguration{9};
inline constexpr hipError_t hipErrorInvalidMemcpyDirection{21};
inline constexpr hipError_t hipErrorInvalidDevice{101};
inline constexpr hipError_t hipErrorInvalidImage{200};
inline constexpr hipError_t hipErrorNoBinaryForGpu{209};
inline constexpr hipError_t hipErrorInvalidHandle{400};
inline constexpr hipError_t hipErrorNotFound{500};
inline constexpr hipError_t hipErrorIllegalAddress{700};
inline constexpr hipError_t hipErrorLaunchTimeOut{702};
inline constexpr hipError_t hipErrorLaunchFailure{719};
inline constexpr hipError_t hipErrorNotSupported{801};

// Records why this thread's call failed, and returns `error`.
hipError_t Fail(hipError_t error, std::string_view cause);

const char* ErrorName(hipError_t error);

// HIP's text for `error`, and the cause if it is that of this thread's latest
// failure. Valid until the thread's next failure.
const char* ErrorText(hipError_t error);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_HIP_ERRORS_H_
