#include "runtime/hip/driver.h"

#include <bit>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "runtime/hip/hip_abi.h"
#include "runtime/shared_library.h"
#include "support/status_macros.h"

// Calls a function of `api_`, and gives its result as a status.
#define TP_HIP(function, ...) ToStatus(#function, api_.function(__VA_ARGS__))

namespace tileproof::hip {
namespace {

class HipDriver : public Driver {
 public:
  absl::Status Bind(SharedLibrary library) {
#define TP_BIND(function) library.Bind(api_.function, #function)
    TP_BIND(hipGetErrorString);
    TP_BIND(hipGetDeviceCount);
    TP_BIND(hipGetDeviceProperties);
    TP_BIND(hipGetDevice);
    TP_BIND(hipSetDevice);
    TP_BIND(hipDeviceSynchronize);
    TP_BIND(hipMalloc);
    TP_BIND(hipFree);
    TP_BIND(hipMemcpy);
    TP_BIND(hipModuleLoadData);
    TP_BIND(hipModuleUnload);
    TP_BIND(hipModuleGetFunction);
    TP_BIND(hipModuleLaunchKernel);
    TP_RETURN_IF_ERROR(library.status());
    TP_BIND(hipEventCreate);
    TP_BIND(hipEventDestroy);
    TP_BIND(hipEventRecord);
    TP_BIND(hipEventSynchronize);
    TP_BIND(hipEventElapsedTime);
#undef TP_BIND
    has_clock_ = library.status().ok();
    return absl::OkStatus();
  }

  absl::Status Select(std::string_view target) {
    int count = 0;
    TP_RETURN_IF_ERROR(TP_HIP(hipGetDeviceCount, &count));
    std::vector<std::string> others;
    for (number_ = 0; number_ < count; ++number_) {
      hipDeviceProp_t properties = {};
      TP_RETURN_IF_ERROR(TP_HIP(hipGetDeviceProperties, &properties, number_));
      name_ = properties.name;
      const std::string_view full_name = properties.gcnArchName;
      others.emplace_back(full_name.substr(0, full_name.find(':')));
      if (others.back() == target) return absl::OkStatus();
    }
    return absl::FailedPreconditionError(
        absl::StrCat("the package is for ", target, ", but the devices are [",
                     absl::StrJoin(others, ", "), "]"));
  }

  const std::string& name() const override { return name_; }
  bool has_clock() const override { return has_clock_; }

  // The hardware counts the threads along an axis in 32 bits.
  bool CanLaunch(const KernelLaunch& launch) const override {
    for (int axis = 0; axis < 3; ++axis) {
      const int64_t count = launch.workgroup_counts[axis];
      const int size = launch.workgroup_size[axis];
      if (count < 1 || size < 1 ||
          count > std::numeric_limits<uint32_t>::max() / size) {
        return false;
      }
    }
    return true;
  }

  absl::Status WhileCurrent(absl::FunctionRef<absl::Status()> work) override {
    int previous = 0;
    TP_RETURN_IF_ERROR(TP_HIP(hipGetDevice, &previous));
    TP_RETURN_IF_ERROR(TP_HIP(hipSetDevice, number_));
    absl::Status status = work();
    status.Update(TP_HIP(hipSetDevice, previous));
    return status;
  }

  absl::Status Allocate(size_t bytes, void*& memory) override {
    return TP_HIP(hipMalloc, &memory, bytes);
  }

  absl::Status Free(void* memory) override { return TP_HIP(hipFree, memory); }

  absl::Status Copy(void* to, const void* from, size_t bytes,
                    CopyKind kind) override {
    return TP_HIP(hipMemcpy, to, from, bytes,
                  kind == CopyKind::kToDevice ? hipMemcpyHostToDevice
                  : kind == CopyKind::kToHost ? hipMemcpyDeviceToHost
                                              : hipMemcpyDeviceToDevice);
  }

  absl::Status Load(std::string_view code_object, void*& module) override {
    return TP_HIP(hipModuleLoadData, reinterpret_cast<hipModule_t*>(&module),
                  code_object.data());
  }

  absl::Status Unload(void* module) override {
    return TP_HIP(hipModuleUnload, static_cast<hipModule_t>(module));
  }

  absl::Status FindKernel(void* module, const KernelLaunch& launch,
                          void*& kernel) override {
    return TP_HIP(hipModuleGetFunction,
                  reinterpret_cast<hipFunction_t*>(&kernel),
                  static_cast<hipModule_t>(module), launch.symbol.c_str());
  }

  absl::Status Enqueue(void* kernel, KernelLaunch& launch) override {
    size_t argument_bytes = launch.arguments.size();
    std::array<void*, 5> extra = {
        std::bit_cast<void*>(kLaunchParamBufferPointer),
        launch.arguments.data(), std::bit_cast<void*>(kLaunchParamBufferSize),
        &argument_bytes, std::bit_cast<void*>(kLaunchParamEnd)};
    const auto& counts = launch.workgroup_counts;
    const auto& size = launch.workgroup_size;
    return TP_HIP(hipModuleLaunchKernel, static_cast<hipFunction_t>(kernel),
                  counts[0], counts[1], counts[2], size[0], size[1], size[2],
                  launch.dynamic_shared_bytes, /*stream=*/nullptr,
                  /*parameters=*/nullptr, extra.data());
  }

  absl::Status Synchronize() override { return TP_HIP(hipDeviceSynchronize); }

  absl::Status CreateEvent(void*& event) override {
    return TP_HIP(hipEventCreate, reinterpret_cast<hipEvent_t*>(&event));
  }

  absl::Status DestroyEvent(void* event) override {
    return TP_HIP(hipEventDestroy, static_cast<hipEvent_t>(event));
  }

  absl::Status Record(void* event) override {
    return TP_HIP(hipEventRecord, static_cast<hipEvent_t>(event),
                  /*stream=*/nullptr);
  }

  absl::Status Elapsed(void* start, void* stop, absl::Duration& time) override {
    TP_RETURN_IF_ERROR(
        TP_HIP(hipEventSynchronize, static_cast<hipEvent_t>(stop)));
    float milliseconds = 0;
    TP_RETURN_IF_ERROR(TP_HIP(hipEventElapsedTime, &milliseconds,
                              static_cast<hipEvent_t>(start),
                              static_cast<hipEvent_t>(stop)));
    time = absl::Milliseconds(milliseconds);
    return absl::OkStatus();
  }

 private:
  absl::Status ToStatus(std::string_view call, hipError_t error) const {
    if (error == hipSuccess) return absl::OkStatus();
    return absl::InternalError(absl::StrCat(call, " failed with error ", error,
                                            ": ",
                                            api_.hipGetErrorString(error)));
  }

  Api api_ = {};
  bool has_clock_ = false;
  int number_ = 0;
  std::string name_;
};

}  // namespace

absl::StatusOr<Device> Open(const std::string& library,
                            std::string_view target) {
  auto driver = std::make_shared<HipDriver>();
  TP_RETURN_IF_ERROR(driver->Bind(SharedLibrary(library)));
  TP_RETURN_IF_ERROR(driver->Select(target));
  return Device(std::move(driver), target);
}

}  // namespace tileproof::hip
