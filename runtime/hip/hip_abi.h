// The part of HIP's C interface that Tileproof calls, declared here so that it
// builds without ROCm. Names, values and layouts are those of HIP's headers.

#ifndef TILEPROOF_RUNTIME_HIP_HIP_ABI_H_
#define TILEPROOF_RUNTIME_HIP_HIP_ABI_H_

#include <cstddef>
#include <cstdint>

struct ihipEvent_t;
struct ihipModule_t;
struct ihipModuleSymbol_t;
struct ihipStream_t;

namespace tileproof::hip {

using hipEvent_t = ihipEvent_t*;
using hipModule_t = ihipModule_t*;
using hipFunction_t = ihipModuleSymbol_t*;
using hipStream_t = ihipStream_t*;

enum hipError_t : unsigned { hipSuccess = 0 };

enum hipMemcpyKind : unsigned {
  hipMemcpyHostToDevice = 1,
  hipMemcpyDeviceToHost = 2,
  hipMemcpyDeviceToDevice = 3,
};

// The layout that the symbol hipGetDeviceProperties fills. HIP 6 keeps it, and
// gives its own longer one another symbol.
struct alignas(8) hipDeviceProp_t {
  char name[256];
  char unread[140];
  char gcnArchName[256];  // Such as "gfx942:sramecc+:xnack-".
  char also_unread[140];
};

// Keys of hipModuleLaunchKernel's `extra`: HIP_LAUNCH_PARAM_*.
inline constexpr uintptr_t kLaunchParamBufferPointer = 1;
inline constexpr uintptr_t kLaunchParamBufferSize = 2;
inline constexpr uintptr_t kLaunchParamEnd = 3;

struct Api {
  const char* (*hipGetErrorString)(hipError_t error);
  hipError_t (*hipGetDeviceCount)(int* count);
  hipError_t (*hipGetDeviceProperties)(hipDeviceProp_t* properties, int device);
  hipError_t (*hipGetDevice)(int* device);
  hipError_t (*hipSetDevice)(int device);
  hipError_t (*hipDeviceSynchronize)();
  hipError_t (*hipMalloc)(void** pointer, size_t bytes);
  hipError_t (*hipFree)(void* pointer);
  hipError_t (*hipMemcpy)(void* to, const void* from, size_t bytes,
                          hipMemcpyKind kind);
  hipError_t (*hipModuleLoadData)(hipModule_t* module, const void* image);
  hipError_t (*hipModuleUnload)(hipModule_t module);
  hipError_t (*hipModuleGetFunction)(hipFunction_t* function,
                                     hipModule_t module, const char* name);
  hipError_t (*hipModuleLaunchKernel)(hipFunction_t function, unsigned grid_x,
                                      unsigned grid_y, unsigned grid_z,
                                      unsigned block_x, unsigned block_y,
                                      unsigned block_z, unsigned shared_bytes,
                                      hipStream_t stream, void** parameters,
                                      void** extra);
  // Null in the emulator, which has no clock.
  hipError_t (*hipEventCreate)(hipEvent_t* event);
  hipError_t (*hipEventDestroy)(hipEvent_t event);
  hipError_t (*hipEventRecord)(hipEvent_t event, hipStream_t stream);
  hipError_t (*hipEventSynchronize)(hipEvent_t event);
  hipError_t (*hipEventElapsedTime)(float* milliseconds, hipEvent_t start,
                                    hipEvent_t stop);
};

}  // namespace tileproof::hip

#endif  // TILEPROOF_RUNTIME_HIP_HIP_ABI_H_
