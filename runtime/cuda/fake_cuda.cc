// The CUDA driver's interface to runtime/fake_driver.h, with devices of compute
// capability 8.9 and 10.0. Code that starts with "bad" does not compile.

#include <bit>
#include <cstring>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "runtime/cuda/cuda_abi.h"
#include "runtime/fake_driver.h"

namespace tileproof::cuda {
namespace {

constexpr int kMaxSharedBytes = 100'000;

// A context points to its device's number.
std::vector<CUdevice*> retained;
std::vector<int> previous_devices;
unsigned shared_bytes_asked_for = 0;

CUresult Call(std::string_view function, auto effect) {
  if (fake::Fails(function)) return CUresult{fake::kInjectedError};
  effect();
  return CUDA_SUCCESS;
}

CUresult CallInContext(std::string_view function, auto effect) {
  return previous_devices.empty() ? CUDA_ERROR_INVALID_CONTEXT
                                  : Call(function, effect);
}

void* Host(CUdeviceptr address) { return std::bit_cast<void*>(address); }

}  // namespace

// Like the real driver, it has no words for a code that it does not know.
CUresult cuGetErrorName(CUresult error, const char** name) {
  *name = error == fake::kInjectedError ? "CUDA_ERROR_UNKNOWN" : nullptr;
  return *name == nullptr ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult, const char** text) {
  *text = "as the test asked";
  return CUDA_SUCCESS;
}

CUresult cuInit(unsigned) {
  return Call(__func__, [] { previous_devices.clear(); });
}

CUresult cuDeviceGetCount(int* count) {
  return Call(__func__, [&] { *count = 2; });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return Call(__func__, [&] { *device = ordinal; });
}

CUresult cuDeviceGetName(char* name, int length, CUdevice device) {
  return Call(__func__,
              [&] { absl::SNPrintF(name, length, "GPU %d", device); });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute,
                              CUdevice device) {
  const int capability = device == 0 ? 89 : 100;
  return Call(__func__, [&] {
    *value = attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
                 ? capability / 10
             : attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR
                 ? capability % 10
                 : kMaxSharedBytes;
  });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  return Call(__func__, [&] {
    retained.push_back(static_cast<CUdevice*>(fake::Acquire(sizeof device)));
    *retained.back() = device;
    *context = reinterpret_cast<CUcontext>(retained.back());
  });
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice) {
  return Call(__func__, [] {
    fake::Release(retained.back());
    retained.pop_back();
  });
}

CUresult cuCtxPushCurrent_v2(CUcontext context) {
  return Call(__func__, [&] {
    int& current = fake::GetFakeState()->current_device;
    previous_devices.push_back(current);
    current = *reinterpret_cast<CUdevice*>(context);
  });
}

CUresult cuCtxPopCurrent_v2(CUcontext*) {
  return CallInContext(__func__, [] {
    fake::GetFakeState()->current_device = previous_devices.back();
    previous_devices.pop_back();
  });
}

CUresult cuCtxSynchronize() {
  return CallInContext(__func__, [] {});
}

CUresult cuMemAlloc_v2(CUdeviceptr* address, size_t bytes) {
  return CallInContext(__func__, [&] {
    *address = std::bit_cast<CUdeviceptr>(fake::Acquire(bytes));
  });
}

CUresult cuMemFree_v2(CUdeviceptr address) {
  return CallInContext(__func__, [&] { fake::Release(Host(address)); });
}

CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void* from, size_t bytes) {
  return CallInContext(__func__, [&] { std::memcpy(Host(to), from, bytes); });
}

CUresult cuMemcpyDtoH_v2(void* to, CUdeviceptr from, size_t bytes) {
  return CallInContext(__func__, [&] { std::memcpy(to, Host(from), bytes); });
}

CUresult cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return CallInContext(__func__,
                       [&] { std::memcpy(Host(to), Host(from), bytes); });
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned,
                            CUjit_option*, void** values) {
  const std::string_view code = static_cast<const char*>(image);
  if (code.starts_with("bad")) {
    absl::SNPrintF(static_cast<char*>(values[0]),
                   std::bit_cast<size_t>(values[1]), "cannot compile '%s'\n",
                   code);
    return CUDA_ERROR_INVALID_PTX;
  }
  return CallInContext(
      __func__, [&] { *module = static_cast<CUmodule>(fake::LoadModule()); });
}

CUresult cuModuleUnload(CUmodule module) {
  return CallInContext(__func__, [&] { fake::Release(module); });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule, const char* name) {
  return CallInContext(__func__, [&] {
    *function = reinterpret_cast<CUfunction>(const_cast<char*>(name));
    shared_bytes_asked_for = 48 << 10;
  });
}

CUresult cuFuncSetAttribute(CUfunction, CUfunction_attribute, int value) {
  return CallInContext(__func__, [&] { shared_bytes_asked_for = value; });
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                        unsigned grid_z, unsigned block_x, unsigned block_y,
                        unsigned block_z, unsigned shared_bytes, CUstream,
                        void**, void** extra) {
  if (shared_bytes > shared_bytes_asked_for) return CUDA_ERROR_INVALID_VALUE;
  return CallInContext(__func__, [&] {
    fake::Launch(reinterpret_cast<char*>(function), {grid_x, grid_y, grid_z},
                 {block_x, block_y, block_z}, shared_bytes, extra);
  });
}

CUresult cuEventCreate(CUevent* event, unsigned) {
  return CallInContext(
      __func__, [&] { *event = static_cast<CUevent>(fake::CreateEvent()); });
}

CUresult cuEventDestroy_v2(CUevent event) {
  return CallInContext(__func__, [&] { fake::Release(event); });
}

CUresult cuEventRecord(CUevent event, CUstream) {
  return CallInContext(__func__, [&] { fake::Record(event); });
}

CUresult cuEventSynchronize(CUevent) {
  return CallInContext(__func__, [] {});
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent stop) {
  return CallInContext(__func__, [&] {
    *milliseconds = fake::MillisecondsBetween(start, stop);
  });
}

}  // namespace tileproof::cuda
