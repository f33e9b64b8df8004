// The HIP functions that the emulator's library exports, with the signatures of
// hip_runtime_api.h. Each architecture is a device, and there is only the null
// stream. A launch runs to its end before it returns, and fails if the kernel
// is stopped.

#ifndef TILEPROOF_RUNTIME_SIM_HIP_API_H_
#define TILEPROOF_RUNTIME_SIM_HIP_API_H_

#include <cstddef>

#include "runtime/hip/hip_abi.h"

namespace tileproof::sim {

extern "C" {

using hip::hipDeviceProp_t;
using hip::hipError_t;
using hip::hipFunction_t;
using hip::hipMemcpyKind;
using hip::hipModule_t;
using hip::hipStream_t;

const char* hipGetErrorName(hipError_t error);
const char* hipGetErrorString(hipError_t error);

hipError_t hipInit(unsigned flags);
hipError_t hipGetDeviceCount(int* count);
hipError_t hipGetDevice(int* device);
hipError_t hipSetDevice(int device);
hipError_t hipDeviceGetName(char* name, int length, int device);
// Fills in `name` and `gcnArchName`, and zeroes the rest.
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
hipError_t hipDeviceSynchronize();

hipError_t hipMalloc(void** pointer, size_t bytes);
hipError_t hipFree(void* pointer);
hipError_t hipMemcpy(void* to, const void* from, size_t bytes,
                     hipMemcpyKind kind);
hipError_t hipMemcpyHtoD(void* to, void* from, size_t bytes);
hipError_t hipMemcpyDtoH(void* to, void* from, size_t bytes);

hipError_t hipModuleLoadData(hipModule_t* module, const void* image);
hipError_t hipModuleUnload(hipModule_t module);
hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module,
                                const char* name);
hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x,
                                 unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes,
                                 hipStream_t stream, void** parameters,
                                 void** extra);

}  // extern "C"

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_HIP_API_H_
