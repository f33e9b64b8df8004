#include "runtime/sim/ptx/cuda_errors.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"

namespace tileproof::cuda {
namespace {

struct Description {
  CUresult error;
  const char* name;
  const char* text;
};

#define TP_DESCRIBE(error, text) {error, #error, text}
constexpr Description kDescriptions[] = {
    TP_DESCRIBE(CUDA_SUCCESS, "no error"),
    TP_DESCRIBE(CUDA_ERROR_INVALID_VALUE, "invalid argument"),
    TP_DESCRIBE(CUDA_ERROR_OUT_OF_MEMORY, "out of memory"),
    TP_DESCRIBE(CUDA_ERROR_NOT_INITIALIZED, "initialization error"),
    TP_DESCRIBE(CUDA_ERROR_INVALID_DEVICE, "invalid device ordinal"),
    TP_DESCRIBE(CUDA_ERROR_INVALID_CONTEXT, "invalid device context"),
    TP_DESCRIBE(CUDA_ERROR_INVALID_PTX, "a PTX JIT compilation failed"),
    TP_DESCRIBE(CUDA_ERROR_INVALID_HANDLE, "invalid resource handle"),
    TP_DESCRIBE(CUDA_ERROR_NOT_FOUND, "named symbol not found"),
    TP_DESCRIBE(CUDA_ERROR_ILLEGAL_ADDRESS,
                "an illegal memory access was encountered"),
    TP_DESCRIBE(CUDA_ERROR_LAUNCH_TIMEOUT,
                "the launch timed out and was terminated"),
    TP_DESCRIBE(CUDA_ERROR_MISALIGNED_ADDRESS, "misaligned address"),
    TP_DESCRIBE(CUDA_ERROR_LAUNCH_FAILED, "unspecified launch failure"),
};
#undef TP_DESCRIBE

const Description* Describe(CUresult error) {
  const auto* found =
      std::ranges::find(kDescriptions, error, &Description::error);
  return found == std::end(kDescriptions) ? nullptr : found;
}

thread_local CUresult latest_error = CUDA_SUCCESS;
thread_local std::string latest_text;

}  // namespace

CUresult Fail(CUresult error, std::string_view cause) {
  latest_error = error;
  latest_text = absl::StrCat(Describe(error)->text, ": ", cause);
  return error;
}

CUresult ToResult(const absl::Status& status) {
  if (status.ok()) return CUDA_SUCCESS;
  return Fail(absl::IsResourceExhausted(status) ? CUDA_ERROR_OUT_OF_MEMORY
                                                : CUDA_ERROR_INVALID_VALUE,
              status.message());
}

CUresult ErrorOf(sim::Check check) {
  switch (check) {
    case sim::Check::kOutOfBounds:
      return CUDA_ERROR_ILLEGAL_ADDRESS;
    case sim::Check::kMisaligned:
      return CUDA_ERROR_MISALIGNED_ADDRESS;
    case sim::Check::kRunaway:
    case sim::Check::kBarrierDeadlock:
      return CUDA_ERROR_LAUNCH_TIMEOUT;
    default:
      return CUDA_ERROR_LAUNCH_FAILED;
  }
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  const Description* description = Describe(error);
  *name = description == nullptr ? nullptr : description->name;
  return *name == nullptr ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  const Description* description = Describe(error);
  *text = description == nullptr ? nullptr : description->text;
  if (error != CUDA_SUCCESS && error == latest_error)
    *text = latest_text.c_str();
  return *text == nullptr ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

}  // namespace tileproof::cuda
