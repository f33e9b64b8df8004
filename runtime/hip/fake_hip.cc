// HIP's interface to runtime/fake_driver.h, with a gfx1100 and a gfx942.

#include <cstring>
#include <string_view>

#include "absl/strings/str_format.h"
#include "runtime/fake_driver.h"
#include "runtime/hip/hip_abi.h"

namespace tileproof::hip {
namespace {

hipError_t Call(std::string_view function, auto effect) {
  if (fake::Fails(function)) return hipError_t{fake::kInjectedError};
  effect();
  return hipSuccess;
}

}  // namespace

extern "C" {

const char* hipGetErrorString(hipError_t) { return "as the test asked"; }

hipError_t hipGetDeviceCount(int* count) {
  return Call(__func__, [&] { *count = 2; });
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  return Call(__func__, [&] {
    absl::SNPrintF(properties->name, sizeof properties->name, "GPU %d", device);
    absl::SNPrintF(properties->gcnArchName, sizeof properties->gcnArchName,
                   "%s", device == 0 ? "gfx1100" : "gfx942:sramecc+:xnack-");
  });
}

hipError_t hipGetDevice(int* device) {
  return Call(__func__,
              [&] { *device = fake::GetFakeState()->current_device; });
}

hipError_t hipSetDevice(int device) {
  return Call(__func__, [&] { fake::GetFakeState()->current_device = device; });
}

hipError_t hipDeviceSynchronize() {
  return Call(__func__, [] {});
}

hipError_t hipMalloc(void** pointer, size_t bytes) {
  constexpr size_t kDeviceBytes = size_t{1} << 26;
  if (bytes > kDeviceBytes) return hipError_t{2};  // Out of memory.
  return Call(__func__, [&] { *pointer = fake::Acquire(bytes); });
}

hipError_t hipFree(void* pointer) {
  return Call(__func__, [&] { fake::Release(pointer); });
}

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind) {
  return Call(__func__, [&] { std::memcpy(to, from, bytes); });
}

hipError_t hipModuleLoadData(hipModule_t* module, const void*) {
  return Call(__func__,
              [&] { *module = static_cast<hipModule_t>(fake::LoadModule()); });
}

hipError_t hipModuleUnload(hipModule_t module) {
  return Call(__func__, [&] { fake::Release(module); });
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t,
                                const char* name) {
  return Call(__func__, [&] {
    *function = reinterpret_cast<hipFunction_t>(const_cast<char*>(name));
  });
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x,
                                 unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes,
                                 hipStream_t, void**, void** extra) {
  return Call(__func__, [&] {
    fake::Launch(reinterpret_cast<char*>(function), {grid_x, grid_y, grid_z},
                 {block_x, block_y, block_z}, shared_bytes, extra);
  });
}

hipError_t hipEventCreate(hipEvent_t* event) {
  return Call(__func__,
              [&] { *event = static_cast<hipEvent_t>(fake::CreateEvent()); });
}

hipError_t hipEventDestroy(hipEvent_t event) {
  return Call(__func__, [&] { fake::Release(event); });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t) {
  return Call(__func__, [&] { fake::Record(event); });
}

hipError_t hipEventSynchronize(hipEvent_t) {
  return Call(__func__, [] {});
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start,
                               hipEvent_t stop) {
  return Call(__func__,
              [&] { *milliseconds = fake::MillisecondsBetween(start, stop); });
}

}  // extern "C"

}  // namespace tileproof::hip
