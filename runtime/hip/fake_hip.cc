// A HIP library for tests of its callers. Memory is the host's. A launch runs
// nothing, but is logged, and any one function can be made to fail. By its
// clock a workgroup takes a microsecond, and a module's first launch a second
// more.

#include "runtime/hip/fake_hip.h"

#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "runtime/hip/hip_abi.h"

namespace tileproof::hip {
namespace {

FakeState state;
double clock_milliseconds = 0;
bool is_cold = false;

hipError_t Enter(std::string_view function) {
  return function == state.failing ? hipError_t{999} : hipSuccess;
}

}  // namespace

extern "C" {

FakeState* GetFakeState() { return &state; }

const char* hipGetErrorString(hipError_t) { return "as the test asked"; }

hipError_t hipGetDeviceCount(int* count) {
  *count = 2;
  return Enter(__func__);
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  absl::SNPrintF(properties->name, sizeof properties->name, "GPU %d", device);
  absl::SNPrintF(properties->gcnArchName, sizeof properties->gcnArchName, "%s",
                 device == 0 ? "gfx1100" : "gfx942:sramecc+:xnack-");
  return Enter(__func__);
}

hipError_t hipSetDevice(int device) {
  state.device = device;
  return Enter(__func__);
}

hipError_t hipDeviceSynchronize() { return Enter(__func__); }

hipError_t hipMalloc(void** pointer, size_t bytes) {
  if (hipError_t error = Enter(__func__)) return error;
  *pointer = std::calloc(bytes, 1);
  ++state.resources;
  return hipSuccess;
}

hipError_t hipFree(void* pointer) {
  std::free(pointer);
  --state.resources;
  return hipSuccess;
}

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind) {
  std::memcpy(to, from, bytes);
  return Enter(__func__);
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  if (hipError_t error = Enter(__func__)) return error;
  *module = static_cast<hipModule_t>(const_cast<void*>(image));
  is_cold = true;
  ++state.resources;
  return hipSuccess;
}

hipError_t hipModuleUnload(hipModule_t) {
  --state.resources;
  return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t,
                                const char* name) {
  *function = reinterpret_cast<hipFunction_t>(const_cast<char*>(name));
  return Enter(__func__);
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x,
                                 unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes,
                                 hipStream_t, void**, void** extra) {
  const std::string_view arguments(static_cast<char*>(extra[1]),
                                   *static_cast<size_t*>(extra[3]));
  state.launches.push_back(absl::StrFormat(
      "%s<%dx%dx%d, %dx%dx%d, %d>(%s)", reinterpret_cast<char*>(function),
      grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes,
      absl::BytesToHexString(arguments)));
  clock_milliseconds += 1e-3 * grid_x * grid_y * grid_z +
                        (std::exchange(is_cold, false) ? 1e3 : 0);
  return Enter(__func__);
}

hipError_t hipEventCreate(hipEvent_t* event) {
  return hipMalloc(reinterpret_cast<void**>(event), sizeof clock_milliseconds);
}

hipError_t hipEventDestroy(hipEvent_t event) { return hipFree(event); }

hipError_t hipEventRecord(hipEvent_t event, hipStream_t) {
  *reinterpret_cast<double*>(event) = clock_milliseconds;
  return Enter(__func__);
}

hipError_t hipEventSynchronize(hipEvent_t) { return Enter(__func__); }

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start,
                               hipEvent_t stop) {
  *milliseconds = static_cast<float>(*reinterpret_cast<double*>(stop) -
                                     *reinterpret_cast<double*>(start));
  return Enter(__func__);
}

}  // extern "C"

}  // namespace tileproof::hip
