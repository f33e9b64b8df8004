#include "runtime/hip/device.h"

#include <dlfcn.h>

#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "support/status_macros.h"

// Calls a function of `api_`, and gives its result as a status.
#define TP_HIP(function, ...) ToStatus(#function, api_.function(__VA_ARGS__))

namespace tileproof::hip {
namespace {

absl::StatusOr<Api> LoadApi(const std::string& library) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) return absl::UnavailableError(dlerror());
  Api api;
  absl::Status status;
  auto bind = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(handle, name));
    if (function == nullptr) status.Update(absl::UnavailableError(dlerror()));
  };
#define TP_BIND(function) bind(api.function, #function)
  TP_BIND(hipGetErrorString);
  TP_BIND(hipGetDeviceCount);
  TP_BIND(hipGetDeviceProperties);
  TP_BIND(hipSetDevice);
  TP_BIND(hipDeviceSynchronize);
  TP_BIND(hipMalloc);
  TP_BIND(hipFree);
  TP_BIND(hipMemcpy);
  TP_BIND(hipModuleLoadData);
  TP_BIND(hipModuleUnload);
  TP_BIND(hipModuleGetFunction);
  TP_BIND(hipModuleLaunchKernel);
  TP_RETURN_IF_ERROR(status);
  TP_BIND(hipEventCreate);
  TP_BIND(hipEventDestroy);
  TP_BIND(hipEventRecord);
  TP_BIND(hipEventSynchronize);
  TP_BIND(hipEventElapsedTime);
#undef TP_BIND
  if (!status.ok()) api.hipEventCreate = nullptr;
  return api;
}

// The hardware counts the threads along an axis in 32 bits.
absl::Status CheckGrid(const KernelLaunch& launch) {
  for (int axis = 0; axis < 3; ++axis) {
    const int64_t count = launch.workgroup_counts[axis];
    const int size = launch.workgroup_size[axis];
    if (count < 1 || size < 1 ||
        count > std::numeric_limits<uint32_t>::max() / size) {
      return absl::OutOfRangeError(absl::StrCat(
          "HIP cannot launch ", absl::StrJoin(launch.workgroup_counts, "x"),
          " workgroups of ", absl::StrJoin(launch.workgroup_size, "x"),
          " threads"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Device> Device::Open(const std::string& library,
                                    std::string_view target) {
  TP_ASSIGN_OR_RETURN(const Api api, LoadApi(library));
  Device device(api);
  TP_RETURN_IF_ERROR(device.Select(target));
  return device;
}

absl::Status Device::Select(std::string_view target) {
  int count = 0;
  TP_RETURN_IF_ERROR(TP_HIP(hipGetDeviceCount, &count));
  std::vector<std::string> others;
  for (int number = 0; number < count; ++number) {
    hipDeviceProp_t properties = {};
    TP_RETURN_IF_ERROR(TP_HIP(hipGetDeviceProperties, &properties, number));
    const std::string_view full_name = properties.gcnArchName;
    target_ = full_name.substr(0, full_name.find(':'));
    if (target_ == target) {
      name_ = properties.name;
      return TP_HIP(hipSetDevice, number);
    }
    others.push_back(target_);
  }
  return absl::FailedPreconditionError(
      absl::StrCat("the package is for ", target, ", but the devices are [",
                   absl::StrJoin(others, ", "), "]"));
}

absl::Status Device::ToStatus(std::string_view call, hipError_t error) const {
  if (error == hipSuccess) return absl::OkStatus();
  return absl::InternalError(absl::StrCat(call, " failed with error ", error,
                                          ": ", api_.hipGetErrorString(error)));
}

absl::StatusOr<Memory> Device::Allocate(size_t bytes) const {
  void* pointer = nullptr;
  if (bytes > 0) TP_RETURN_IF_ERROR(TP_HIP(hipMalloc, &pointer, bytes));
  return Memory(pointer, api_.hipFree);
}

absl::Status Device::Copy(void* to, const void* from, size_t bytes,
                          hipMemcpyKind kind) const {
  if (bytes == 0) return absl::OkStatus();
  return TP_HIP(hipMemcpy, to, from, bytes, kind);
}

absl::StatusOr<Module> Device::Load(std::string_view code_object) const {
  hipModule_t module = nullptr;
  TP_RETURN_IF_ERROR(TP_HIP(hipModuleLoadData, &module, code_object.data()));
  return Module(module, api_.hipModuleUnload);
}

absl::Status Device::Enqueue(const Module& module, KernelLaunch launch,
                             int count) const {
  TP_RETURN_IF_ERROR(CheckGrid(launch));
  hipFunction_t function = nullptr;
  TP_RETURN_IF_ERROR(TP_HIP(hipModuleGetFunction, &function, module.get(),
                            launch.symbol.c_str()));
  size_t argument_bytes = launch.arguments.size();
  std::array<void*, 5> extra = {
      std::bit_cast<void*>(kLaunchParamBufferPointer), launch.arguments.data(),
      std::bit_cast<void*>(kLaunchParamBufferSize), &argument_bytes,
      std::bit_cast<void*>(kLaunchParamEnd)};
  const auto& counts = launch.workgroup_counts;
  const auto& size = launch.workgroup_size;
  for (int i = 0; i < count; ++i) {
    TP_RETURN_IF_ERROR(TP_HIP(hipModuleLaunchKernel, function, counts[0],
                              counts[1], counts[2], size[0], size[1], size[2],
                              launch.dynamic_shared_bytes, /*stream=*/nullptr,
                              /*parameters=*/nullptr, extra.data()));
  }
  return absl::OkStatus();
}

absl::Status Device::Launch(const Module& module, KernelLaunch launch) const {
  TP_RETURN_IF_ERROR(Enqueue(module, std::move(launch), 1));
  return TP_HIP(hipDeviceSynchronize);
}

absl::StatusOr<Device::Event> Device::MakeEvent() const {
  if (api_.hipEventCreate == nullptr) {
    return absl::UnimplementedError(
        absl::StrCat(name_, " has no clock to time a kernel by"));
  }
  hipEvent_t event = nullptr;
  TP_RETURN_IF_ERROR(TP_HIP(hipEventCreate, &event));
  return Event(event, api_.hipEventDestroy);
}

absl::StatusOr<absl::Duration> Device::Time(const Module& module,
                                            KernelLaunch launch,
                                            int count) const {
  TP_ASSIGN_OR_RETURN(const Event start, MakeEvent());
  TP_ASSIGN_OR_RETURN(const Event stop, MakeEvent());
  TP_RETURN_IF_ERROR(TP_HIP(hipEventRecord, start.get(), /*stream=*/nullptr));
  TP_RETURN_IF_ERROR(Enqueue(module, std::move(launch), count));
  TP_RETURN_IF_ERROR(TP_HIP(hipEventRecord, stop.get(), /*stream=*/nullptr));
  TP_RETURN_IF_ERROR(TP_HIP(hipEventSynchronize, stop.get()));
  float milliseconds = 0;
  TP_RETURN_IF_ERROR(
      TP_HIP(hipEventElapsedTime, &milliseconds, start.get(), stop.get()));
  return absl::Milliseconds(milliseconds);
}

}  // namespace tileproof::hip
