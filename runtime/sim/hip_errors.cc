#include "runtime/sim/hip_errors.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace tileproof::sim {
namespace {

struct Description {
  hipError_t error;
  const char* name;
  const char* text;
};

constexpr Description kDescriptions[] = {
    {hipSuccess, "hipSuccess", "no error"},
    {hipErrorInvalidValue, "hipErrorInvalidValue", "invalid argument"},
    {hipErrorOutOfMemory, "hipErrorOutOfMemory", "out of memory"},
    {hipErrorInvalidConfiguration, "hipErrorInvalidConfiguration",
     "invalid configuration argument"},
    {hipErrorInvalidMemcpyDirection, "hipErrorInvalidMemcpyDirection",
     "invalid copy direction for memcpy"},
    {hipErrorInvalidDevice, "hipErrorInvalidDevice", "invalid device ordinal"},
    {hipErrorInvalidImage, "hipErrorInvalidImage",
     "device kernel image is invalid"},
    {hipErrorNoBinaryForGpu, "hipErrorNoBinaryForGpu",
     "no kernel image is available for execution on the device"},
    {hipErrorInvalidHandle, "hipErrorInvalidHandle", "invalid resource handle"},
    {hipErrorNotFound, "hipErrorNotFound", "named symbol not found"},
    {hipErrorIllegalAddress, "hipErrorIllegalAddress",
     "an illegal memory access was encountered"},
    {hipErrorLaunchTimeOut, "hipErrorLaunchTimeOut",
     "the launch timed out and was terminated"},
    {hipErrorLaunchFailure, "hipErrorLaunchFailure",
     "unspecified launch failure"},
    {hipErrorNotSupported, "hipErrorNotSupported", "operation not supported"},
};

Description Describe(hipError_t error) {
  auto found = std::ranges::find(kDescriptions, error, &Description::error);
  return found != std::end(kDescriptions)
             ? *found
             : Description{error, "hipErrorUnknown", "unknown error"};
}

thread_local hipError_t latest_error = hipSuccess;
thread_local std::string latest_text;

}  // namespace

hipError_t Fail(hipError_t error, std::string_view cause) {
  latest_error = error;
  latest_text = absl::StrCat(Describe(error).text, ": ", cause);
  return error;
}

const char* ErrorName(hipError_t error) { return Describe(error).name; }

const char* ErrorText(hipError_t error) {
  return error != hipSuccess && error == latest_error ? latest_text.c_str()
                                                      : Describe(error).text;
}

}  // namespace tileproof::sim
