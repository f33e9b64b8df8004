#include "runtime/sim/hip_api.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <list>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "runtime/hip/hip_abi.h"
#include "runtime/sim/code_object.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/global_memory.h"
#include "runtime/sim/hip_errors.h"
#include "runtime/sim/instruction_limit.h"
#include "runtime/sim/kernel.h"
#include "runtime/sim/launch.h"

namespace tileproof::sim {
namespace {

constexpr hipMemcpyKind hipMemcpyHostToHost{0};
constexpr hipMemcpyKind hipMemcpyDefault{4};

// A module's handle is its address, and a function's that of its Kernel.
struct Module {
  CodeObject code_object;
  uint64_t image_address;
};

struct Device {
  std::mutex mutex;
  GlobalMemory memory;
  std::list<Module> modules;
  Counts counts;
};

// It decides only which code may be loaded. The devices share the rest.
thread_local int current_device = 0;

// Gives the device to one thread at a time.
class LockedDevice {
 public:
  Device* operator->() const { return &device(); }

 private:
  static Device& device() {
    static absl::NoDestructor<Device> device;
    return *device;
  }

  std::lock_guard<std::mutex> lock_{device().mutex};
};

uint64_t AddressOf(const void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

hipError_t ToHipError(const absl::Status& status) {
  if (status.ok()) return hipSuccess;
  return Fail(absl::IsResourceExhausted(status) ? hipErrorOutOfMemory
                                                : hipErrorInvalidValue,
              status.message());
}

hipError_t FailOnNull() {
  return Fail(hipErrorInvalidValue, "a pointer is null");
}

hipError_t CheckDevice(int device) {
  if (device >= 0 && device < std::ssize(kArchitectures)) return hipSuccess;
  return Fail(hipErrorInvalidDevice,
              absl::StrCat("there are ", kArchitectures.size(), " devices"));
}

std::string NameOf(int device) {
  return absl::StrCat("Tileproof ", kArchitectures[device].name, " emulator");
}

hipError_t FailToLoad(const absl::Status& status) {
  return Fail(absl::IsFailedPrecondition(status) ? hipErrorNoBinaryForGpu
              : absl::IsUnimplemented(status)    ? hipErrorNotSupported
                                                 : hipErrorInvalidImage,
              status.message());
}

hipError_t FailOnStop(const Stopped& stopped) {
  const bool hangs = stopped.check == Check::kRunaway ||
                     stopped.check == Check::kBarrierDeadlock;
  return Fail(stopped.check == Check::kOutOfBounds ? hipErrorIllegalAddress
              : hangs                              ? hipErrorLaunchTimeOut
                                                   : hipErrorLaunchFailure,
              stopped.diagnosis);
}

std::list<Module>::iterator FindModule(std::list<Module>& modules,
                                       hipModule_t handle) {
  return std::ranges::find(
      modules, AddressOf(handle),
      [](const Module& module) { return AddressOf(&module); });
}

std::pair<const Module*, const Kernel*> FindKernel(
    const std::list<Module>& modules, hipFunction_t handle) {
  for (const Module& module : modules) {
    for (const Kernel& kernel : module.code_object.kernels) {
      if (AddressOf(&kernel) == AddressOf(handle)) return {&module, &kernel};
    }
  }
  return {nullptr, nullptr};
}

// The tightest limits of HIP's releases.
hipError_t CheckGrid(const Launch& launch) {
  constexpr Dim3 kMaxGrid = {std::numeric_limits<int32_t>::max(), 65536, 65536};
  for (int axis = 0; axis < 3; ++axis) {
    const uint64_t count = launch.grid[axis];
    const uint64_t size = launch.workgroup[axis];
    if (count == 0 || count > kMaxGrid[axis] || size == 0 ||
        size > kMaxWorkgroupSize) {
      return Fail(hipErrorInvalidValue,
                  absl::StrFormat("axis %d has %d workgroups of size %d; it "
                                  "needs 1 to %d, of size 1 to %d",
                                  axis, count, size, kMaxGrid[axis],
                                  kMaxWorkgroupSize));
    }
    if (count * size > std::numeric_limits<uint32_t>::max()) {
      return Fail(hipErrorInvalidConfiguration,
                  "an axis has 2^32 work-items or more");
    }
  }
  return hipSuccess;
}

hipError_t CheckWorkgroup(const Kernel& kernel, const Launch& launch) {
  const Signature& signature = kernel.signature;
  const uint32_t size =
      launch.workgroup[0] * launch.workgroup[1] * launch.workgroup[2];
  if (size > std::min(kMaxWorkgroupSize, signature.max_workgroup_size)) {
    return Fail(
        size > kMaxWorkgroupSize ? hipErrorInvalidValue : hipErrorLaunchFailure,
        absl::StrFormat("a workgroup has %d work-items, but %s allows %d", size,
                        signature.name, signature.max_workgroup_size));
  }
  if (signature.required_workgroup_size.value_or(launch.workgroup) !=
      launch.workgroup) {
    return Fail(
        hipErrorInvalidValue,
        absl::StrCat(signature.name, " requires workgroups of ",
                     absl::StrJoin(*signature.required_workgroup_size, "x")));
  }
  if (uint64_t{kernel.static_lds_bytes} + launch.dynamic_lds_bytes >
      kMaxLdsBytes) {
    return Fail(hipErrorInvalidValue, "a workgroup has only 64 KiB of LDS");
  }
  return hipSuccess;
}

bool IsBufferForm(void** extra) {
  return AddressOf(extra[0]) == hip::kLaunchParamBufferPointer &&
         extra[1] != nullptr &&
         AddressOf(extra[2]) == hip::kLaunchParamBufferSize &&
         extra[3] != nullptr && AddressOf(extra[4]) == hip::kLaunchParamEnd;
}

hipError_t LocateArguments(const Signature& signature, void** parameters,
                           void** extra, std::vector<const void*>& values) {
  if (extra != nullptr && (parameters != nullptr || !IsBufferForm(extra))) {
    return Fail(hipErrorInvalidValue,
                "`extra` must be a buffer and its size, and come without "
                "`kernelParams`");
  }
  for (const Signature::Argument& argument : signature.arguments) {
    if (argument.is_hidden()) continue;
    const void* value =
        parameters != nullptr ? parameters[values.size()] : nullptr;
    if (extra != nullptr &&
        argument.offset + argument.size <= *static_cast<size_t*>(extra[3])) {
      value = static_cast<const uint8_t*>(extra[1]) + argument.offset;
    }
    if (value == nullptr) {
      return Fail(hipErrorInvalidValue,
                  absl::StrFormat("argument %d of %s is missing", values.size(),
                                  signature.name));
    }
    values.push_back(value);
  }
  return hipSuccess;
}

}  // namespace

const char* hipGetErrorName(hipError_t error) { return ErrorName(error); }

const char* hipGetErrorString(hipError_t error) { return ErrorText(error); }

hipError_t hipInit(unsigned flags) {
  return flags == 0 ? hipSuccess
                    : Fail(hipErrorInvalidValue, "the flags must be 0");
}

hipError_t hipGetDeviceCount(int* count) {
  if (count == nullptr) return FailOnNull();
  *count = kArchitectures.size();
  return hipSuccess;
}

hipError_t hipGetDevice(int* device) {
  if (device == nullptr) return FailOnNull();
  *device = current_device;
  return hipSuccess;
}

hipError_t hipSetDevice(int device) {
  if (hipError_t error = CheckDevice(device)) return error;
  current_device = device;
  return hipSuccess;
}

hipError_t hipDeviceGetName(char* name, int length, int device) {
  if (hipError_t error = CheckDevice(device)) return error;
  if (name == nullptr || length <= 0)
    return Fail(hipErrorInvalidValue, "there is no room for the name");
  absl::SNPrintF(name, length, "%s", NameOf(device));
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  if (properties == nullptr) return FailOnNull();
  if (hipError_t error = CheckDevice(device)) return error;
  *properties = {};
  std::ranges::copy(NameOf(device), properties->name);
  const Architecture& architecture = kArchitectures[device];
  std::ranges::copy(absl::StrCat(architecture.name, architecture.features),
                    properties->gcnArchName);
  return hipSuccess;
}

hipError_t hipDeviceSynchronize() {
  const LockedDevice after_any_launch;
  return hipSuccess;
}

hipError_t hipMalloc(void** pointer, size_t bytes) {
  if (pointer == nullptr) return FailOnNull();
  *pointer = nullptr;
  if (bytes == 0) return hipSuccess;
  absl::StatusOr<uint64_t> address = LockedDevice()->memory.Allocate(bytes);
  if (address.ok()) *pointer = std::bit_cast<void*>(*address);
  return ToHipError(address.status());
}

hipError_t hipFree(void* pointer) {
  return pointer == nullptr
             ? hipSuccess
             : ToHipError(LockedDevice()->memory.Free(AddressOf(pointer)));
}

hipError_t hipMemcpy(void* to, const void* from, size_t bytes,
                     hipMemcpyKind kind) {
  if (bytes == 0) return hipSuccess;
  if (to == nullptr || from == nullptr) return FailOnNull();
  const bool to_device = GlobalMemory::IsDeviceAddress(AddressOf(to));
  const bool from_device = GlobalMemory::IsDeviceAddress(AddressOf(from));
  const hipMemcpyKind actual =
      from_device
          ? (to_device ? hip::hipMemcpyDeviceToDevice
                       : hip::hipMemcpyDeviceToHost)
          : (to_device ? hip::hipMemcpyHostToDevice : hipMemcpyHostToHost);
  if (kind != hipMemcpyDefault && kind != actual) {
    return Fail(hipErrorInvalidMemcpyDirection,
                "the pointers are not of that kind");
  }
  const LockedDevice device;
  switch (actual) {
    case hip::hipMemcpyHostToDevice:
      return ToHipError(device->memory.Upload(
          AddressOf(to), {static_cast<const uint8_t*>(from), bytes}));
    case hip::hipMemcpyDeviceToHost:
      return ToHipError(device->memory.Download(
          AddressOf(from), {static_cast<uint8_t*>(to), bytes}));
    case hip::hipMemcpyDeviceToDevice:
      return ToHipError(
          device->memory.Copy(AddressOf(to), AddressOf(from), bytes));
    default:
      std::memmove(to, from, bytes);
      return hipSuccess;
  }
}

hipError_t hipMemcpyHtoD(void* to, void* from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hip::hipMemcpyHostToDevice);
}

hipError_t hipMemcpyDtoH(void* to, void* from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hip::hipMemcpyDeviceToHost);
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  if (module == nullptr || image == nullptr) return FailOnNull();
  const LockedDevice device;
  absl::StatusOr<CodeObject> code_object =
      LoadCodeObject(ElfFileAt(image), kArchitectures[current_device]);
  if (!code_object.ok()) return FailToLoad(code_object.status());
  absl::StatusOr<uint64_t> address =
      device->memory.AllocateConstant(code_object->image);
  if (!address.ok()) return ToHipError(address.status());
  *module = reinterpret_cast<hipModule_t>(
      &device->modules.emplace_back(*std::move(code_object), *address));
  return hipSuccess;
}

hipError_t hipModuleUnload(hipModule_t module) {
  const LockedDevice device;
  auto found = FindModule(device->modules, module);
  if (found == device->modules.end())
    return Fail(hipErrorNotFound, "the module is not loaded");
  const uint64_t image_address = found->image_address;
  device->modules.erase(found);
  return ToHipError(device->memory.Free(image_address));
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module,
                                const char* name) {
  if (function == nullptr || name == nullptr) return FailOnNull();
  const LockedDevice device;
  auto found = FindModule(device->modules, module);
  if (found == device->modules.end())
    return Fail(hipErrorNotFound, "the module is not loaded");
  for (Kernel& kernel : found->code_object.kernels) {
    if (kernel.signature.name != name) continue;
    *function = reinterpret_cast<hipFunction_t>(&kernel);
    return hipSuccess;
  }
  return Fail(hipErrorNotFound,
              absl::StrCat("the module has no kernel '", name, "'"));
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x,
                                 unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes,
                                 hipStream_t stream, void** parameters,
                                 void** extra) {
  const LockedDevice device;
  const auto [module, kernel] = FindKernel(device->modules, function);
  if (kernel == nullptr)
    return Fail(hipErrorInvalidHandle,
                "the function is not in a loaded module");
  if (stream != nullptr)
    return Fail(hipErrorInvalidValue, "there is only the null stream");
  std::vector<const void*> arguments;
  if (hipError_t error =
          LocateArguments(kernel->signature, parameters, extra, arguments))
    return error;
  const absl::StatusOr<uint64_t> limit = InstructionLimit();
  if (!limit.ok()) return ToHipError(limit.status());
  const Launch launch = {.grid = {grid_x, grid_y, grid_z},
                         .workgroup = {block_x, block_y, block_z},
                         .dynamic_lds_bytes = shared_bytes,
                         .arguments = arguments,
                         .image_address = module->image_address,
                         .max_instructions = *limit};
  if (hipError_t error = CheckGrid(launch)) return error;
  if (hipError_t error = CheckWorkgroup(*kernel, launch)) return error;

  const auto outcome = RunKernel(*kernel, launch, device->memory);
  if (!outcome.ok()) return ToHipError(outcome.status());
  if (const auto* stopped = std::get_if<Stopped>(&*outcome))
    return FailOnStop(*stopped);
  device->counts = std::get<Counts>(*outcome);
  return hipSuccess;
}

extern "C" int tileproofSimGetCounts(Counts* counts) {
  if (counts == nullptr) return FailOnNull();
  *counts = LockedDevice()->counts;
  return hipSuccess;
}

}  // namespace tileproof::sim
