#include "runtime/cuda/driver.h"

#include <array>
#include <bit>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "runtime/cuda/cuda_abi.h"
#include "runtime/shared_library.h"
#include "support/status_macros.h"

#define TP_CUDA_FUNCTIONS(X)      \
  X(cuGetErrorName)               \
  X(cuGetErrorString)             \
  X(cuInit)                       \
  X(cuDeviceGetCount)             \
  X(cuDeviceGet)                  \
  X(cuDeviceGetName)              \
  X(cuDeviceGetAttribute)         \
  X(cuDevicePrimaryCtxRetain)     \
  X(cuDevicePrimaryCtxRelease_v2) \
  X(cuCtxPushCurrent_v2)          \
  X(cuCtxPopCurrent_v2)           \
  X(cuCtxSynchronize)             \
  X(cuMemAlloc_v2)                \
  X(cuMemFree_v2)                 \
  X(cuMemcpyHtoD_v2)              \
  X(cuMemcpyDtoH_v2)              \
  X(cuMemcpyDtoD_v2)              \
  X(cuModuleLoadDataEx)           \
  X(cuModuleUnload)               \
  X(cuModuleGetFunction)          \
  X(cuFuncSetAttribute)           \
  X(cuLaunchKernel)

#define TP_CUDA_CLOCK_FUNCTIONS(X) \
  X(cuEventCreate)                 \
  X(cuEventDestroy_v2)             \
  X(cuEventRecord)                 \
  X(cuEventSynchronize)            \
  X(cuEventElapsedTime)

// Calls a function of `api_`, and gives its result as a status.
#define TP_CUDA(function, ...) ToStatus(#function, api_.function(__VA_ARGS__))

namespace tileproof::cuda {
namespace {

struct Api {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define TP_DECLARE(function) decltype(&cuda::function) function = nullptr;
  TP_CUDA_FUNCTIONS(TP_DECLARE)
  TP_CUDA_CLOCK_FUNCTIONS(TP_DECLARE)
#undef TP_DECLARE
};

// Of every compute capability since 3.0.
constexpr std::array<int64_t, 3> kMaxGrid = {
    std::numeric_limits<int32_t>::max(), 65535, 65535};
constexpr std::array<int, 3> kMaxBlock = {1024, 1024, 64};

CUdeviceptr AddressOf(const void* pointer) {
  return std::bit_cast<CUdeviceptr>(pointer);
}

// `capability` is 90 for 9.0.
bool Runs(int capability, std::string_view target) {
  int needed = 0;
  return absl::ConsumePrefix(&target, "sm_") &&
         absl::SimpleAtoi(target, &needed) && capability >= needed;
}

class CudaDriver : public Driver {
 public:
  ~CudaDriver() override {
    if (context_ != nullptr) api_.cuDevicePrimaryCtxRelease_v2(device_);
  }

  absl::Status Bind(SharedLibrary library) {
#define TP_BIND(function) library.Bind(api_.function, #function);
    TP_CUDA_FUNCTIONS(TP_BIND)
    TP_RETURN_IF_ERROR(library.status());
    TP_CUDA_CLOCK_FUNCTIONS(TP_BIND)
#undef TP_BIND
    has_clock_ = library.status().ok();
    return absl::OkStatus();
  }

  absl::Status Select(std::string_view target) {
    TP_RETURN_IF_ERROR(TP_CUDA(cuInit, 0));
    int count = 0;
    TP_RETURN_IF_ERROR(TP_CUDA(cuDeviceGetCount, &count));
    std::vector<std::string> others;
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      TP_RETURN_IF_ERROR(TP_CUDA(cuDeviceGet, &device_, ordinal));
      TP_ASSIGN_OR_RETURN(
          const int major,
          Attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR));
      TP_ASSIGN_OR_RETURN(
          const int minor,
          Attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
      if (Runs(major * 10 + minor, target)) return TakeDevice();
      others.push_back(absl::StrCat("sm_", major, minor));
    }
    return absl::FailedPreconditionError(
        absl::StrCat("the package is for ", target, ", but the devices are [",
                     absl::StrJoin(others, ", "), "]"));
  }

  const std::string& name() const override { return name_; }
  bool has_clock() const override { return has_clock_; }

  bool CanLaunch(const KernelLaunch& launch) const override {
    for (int axis = 0; axis < 3; ++axis) {
      const int64_t count = launch.workgroup_counts[axis];
      const int size = launch.workgroup_size[axis];
      if (count < 1 || count > kMaxGrid[axis] || size < 1 ||
          size > kMaxBlock[axis]) {
        return false;
      }
    }
    return true;
  }

  absl::Status WhileCurrent(absl::FunctionRef<absl::Status()> work) override {
    TP_RETURN_IF_ERROR(TP_CUDA(cuCtxPushCurrent_v2, context_));
    absl::Status status = work();
    CUcontext popped = nullptr;
    status.Update(TP_CUDA(cuCtxPopCurrent_v2, &popped));
    return status;
  }

  absl::Status Allocate(size_t bytes, void*& memory) override {
    CUdeviceptr address = 0;
    TP_RETURN_IF_ERROR(TP_CUDA(cuMemAlloc_v2, &address, bytes));
    memory = std::bit_cast<void*>(address);
    return absl::OkStatus();
  }

  absl::Status Free(void* memory) override {
    return TP_CUDA(cuMemFree_v2, AddressOf(memory));
  }

  absl::Status Copy(void* to, const void* from, size_t bytes,
                    CopyKind kind) override {
    switch (kind) {
      case CopyKind::kToDevice:
        return TP_CUDA(cuMemcpyHtoD_v2, AddressOf(to), from, bytes);
      case CopyKind::kToHost:
        return TP_CUDA(cuMemcpyDtoH_v2, to, AddressOf(from), bytes);
      case CopyKind::kWithinDevice:
        return TP_CUDA(cuMemcpyDtoD_v2, AddressOf(to), AddressOf(from), bytes);
    }
  }

  absl::Status Load(std::string_view code_object, void*& module) override {
    const std::string terminated(code_object);
    std::array<char, 4096> log = {};
    std::array options = {CU_JIT_ERROR_LOG_BUFFER,
                          CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    std::array<void*, 2> values = {log.data(),
                                   std::bit_cast<void*>(log.size() - 1)};
    absl::Status status = TP_CUDA(
        cuModuleLoadDataEx, reinterpret_cast<CUmodule*>(&module),
        terminated.c_str(), options.size(), options.data(), values.data());
    if (status.ok() || log[0] == '\0') return status;
    return absl::InternalError(absl::StrCat(
        status.message(), "\n", absl::StripAsciiWhitespace(log.data())));
  }

  absl::Status Unload(void* module) override {
    return TP_CUDA(cuModuleUnload, static_cast<CUmodule>(module));
  }

  // A kernel gets more than 48 KiB of shared memory only by asking.
  absl::Status FindKernel(void* module, const KernelLaunch& launch,
                          void*& kernel) override {
    if (launch.dynamic_shared_bytes > max_shared_bytes_) {
      return absl::FailedPreconditionError(absl::StrCat(
          launch.symbol, " needs ", launch.dynamic_shared_bytes,
          " bytes of shared memory, but ", name_, " has ", max_shared_bytes_));
    }
    CUfunction function = nullptr;
    TP_RETURN_IF_ERROR(TP_CUDA(cuModuleGetFunction, &function,
                               static_cast<CUmodule>(module),
                               launch.symbol.c_str()));
    kernel = function;
    return TP_CUDA(cuFuncSetAttribute, function,
                   CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                   launch.dynamic_shared_bytes);
  }

  absl::Status Enqueue(void* kernel, KernelLaunch& launch) override {
    size_t argument_bytes = launch.arguments.size();
    std::array<void*, 5> extra = {
        std::bit_cast<void*>(kLaunchParamBufferPointer),
        launch.arguments.data(), std::bit_cast<void*>(kLaunchParamBufferSize),
        &argument_bytes, std::bit_cast<void*>(kLaunchParamEnd)};
    const auto& counts = launch.workgroup_counts;
    const auto& size = launch.workgroup_size;
    return TP_CUDA(cuLaunchKernel, static_cast<CUfunction>(kernel), counts[0],
                   counts[1], counts[2], size[0], size[1], size[2],
                   launch.dynamic_shared_bytes, /*stream=*/nullptr,
                   /*parameters=*/nullptr,
                   argument_bytes == 0 ? nullptr : extra.data());
  }

  absl::Status Synchronize() override { return TP_CUDA(cuCtxSynchronize); }

  absl::Status CreateEvent(void*& event) override {
    return TP_CUDA(cuEventCreate, reinterpret_cast<CUevent*>(&event), 0);
  }

  absl::Status DestroyEvent(void* event) override {
    return TP_CUDA(cuEventDestroy_v2, static_cast<CUevent>(event));
  }

  absl::Status Record(void* event) override {
    return TP_CUDA(cuEventRecord, static_cast<CUevent>(event),
                   /*stream=*/nullptr);
  }

  absl::Status Elapsed(void* start, void* stop, absl::Duration& time) override {
    TP_RETURN_IF_ERROR(TP_CUDA(cuEventSynchronize, static_cast<CUevent>(stop)));
    float milliseconds = 0;
    TP_RETURN_IF_ERROR(TP_CUDA(cuEventElapsedTime, &milliseconds,
                               static_cast<CUevent>(start),
                               static_cast<CUevent>(stop)));
    time = absl::Milliseconds(milliseconds);
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<int> Attribute(CUdevice_attribute attribute) const {
    int value = 0;
    TP_RETURN_IF_ERROR(
        TP_CUDA(cuDeviceGetAttribute, &value, attribute, device_));
    return value;
  }

  absl::Status TakeDevice() {
    std::array<char, 256> name = {};
    TP_RETURN_IF_ERROR(
        TP_CUDA(cuDeviceGetName, name.data(), name.size() - 1, device_));
    name_ = name.data();
    TP_ASSIGN_OR_RETURN(
        max_shared_bytes_,
        Attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN));
    CUcontext context = nullptr;
    TP_RETURN_IF_ERROR(TP_CUDA(cuDevicePrimaryCtxRetain, &context, device_));
    context_ = context;
    return absl::OkStatus();
  }

  absl::Status ToStatus(std::string_view call, CUresult error) const {
    if (error == CUDA_SUCCESS) return absl::OkStatus();
    const char* name = nullptr;
    const char* text = nullptr;
    if (api_.cuGetErrorName(error, &name) != CUDA_SUCCESS ||
        api_.cuGetErrorString(error, &text) != CUDA_SUCCESS) {
      return absl::InternalError(
          absl::StrCat(call, " failed with error ", error));
    }
    return absl::InternalError(
        absl::StrCat(call, " failed with ", name, ": ", text));
  }

  Api api_;
  bool has_clock_ = false;
  CUdevice device_ = 0;
  CUcontext context_ = nullptr;
  int max_shared_bytes_ = 0;
  std::string name_;
};

}  // namespace

absl::StatusOr<Device> Open(const std::string& library,
                            std::string_view target) {
  auto driver = std::make_shared<CudaDriver>();
  TP_RETURN_IF_ERROR(driver->Bind(SharedLibrary(library)));
  TP_RETURN_IF_ERROR(driver->Select(target));
  return Device(std::move(driver), target);
}

}  // namespace tileproof::cuda
