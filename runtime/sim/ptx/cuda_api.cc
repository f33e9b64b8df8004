// The CUDA driver's functions, for one device of compute capability 9.0. There
// is only the null stream. A launch runs to its end before it returns, and
// fails if the kernel is stopped.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <list>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "runtime/cuda/cuda_abi.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/global_memory.h"
#include "runtime/sim/instruction_limit.h"
#include "runtime/sim/ptx/cuda_errors.h"
#include "runtime/sim/ptx/decoder.h"
#include "runtime/sim/ptx/launch.h"
#include "runtime/sim/ptx/syntax.h"

namespace tileproof::cuda {
namespace {

using sim::ptx::Dim3;
using sim::ptx::Signature;

constexpr uint64_t kMaxThreads = 1024;
constexpr Dim3 kMaxGrid = {0x7fff'ffff, 65535, 65535};
constexpr Dim3 kMaxBlock = {1024, 1024, 64};
constexpr int64_t kDefaultSharedBytes = 48 << 10;
constexpr int64_t kMaxSharedBytes = 227 << 10;

thread_local int pushed_contexts = 0;

// A handle is the address of its object.
struct Function {
  sim::ptx::Kernel kernel;
  int64_t max_dynamic_shared_bytes;
};
using Module = std::vector<Function>;

struct Gpu {
  std::list<Module>::iterator Find(CUmodule handle) {
    return std::ranges::find(modules, handle, [](Module& module) {
      return reinterpret_cast<CUmodule>(&module);
    });
  }

  Function* Find(CUfunction handle) {
    for (Module& module : modules) {
      for (Function& function : module) {
        if (reinterpret_cast<CUfunction>(&function) == handle) return &function;
      }
    }
    return nullptr;
  }

  std::mutex mutex;
  bool is_initialised = false;
  int retained = 0;  // References to the primary context.
  sim::GlobalMemory memory;
  std::list<Module> modules;
  sim::Counts counts;
};

using Work = absl::FunctionRef<CUresult(Gpu&)>;

// Gives the GPU to one thread at a time.
CUresult Locked(Work work) {
  static absl::NoDestructor<Gpu> gpu;
  const std::lock_guard lock(gpu->mutex);
  return work(*gpu);
}

CUresult OnDevice(CUdevice device, Work work) {
  return Locked([&](Gpu& gpu) {
    if (!gpu.is_initialised) {
      return Fail(CUDA_ERROR_NOT_INITIALIZED, "cuInit was not called");
    }
    return device == 0 ? work(gpu)
                       : Fail(CUDA_ERROR_INVALID_DEVICE, "there is one device");
  });
}

CUresult InContext(Work work) {
  return OnDevice(0, [&](Gpu& gpu) {
    return gpu.retained > 0 && pushed_contexts > 0
               ? work(gpu)
               : Fail(CUDA_ERROR_INVALID_CONTEXT, "no context is current");
  });
}

CUresult FailOnHandle() {
  return Fail(CUDA_ERROR_INVALID_HANDLE, "it is not loaded");
}

uint64_t Product(Dim3 sizes) {
  return uint64_t{sizes[0]} * sizes[1] * sizes[2];
}

CUresult CheckLaunch(const Function& function, const sim::ptx::Launch& launch) {
  const Signature& signature = function.kernel.signature;
  auto fail = [&](const auto&... cause) {
    return Fail(CUDA_ERROR_INVALID_VALUE,
                absl::StrCat(signature.name, " ", cause...));
  };
  for (int axis = 0; axis < 3; ++axis) {
    if (launch.grid[axis] == 0 || launch.grid[axis] > kMaxGrid[axis] ||
        launch.block[axis] == 0 || launch.block[axis] > kMaxBlock[axis]) {
      return fail("is launched past the limits of axis ", axis);
    }
  }
  const uint64_t most = std::min(
      kMaxThreads, Product(signature.largest_block.value_or(kMaxBlock)));
  if (Product(launch.block) > most) {
    return fail("allows ", most, " threads, not ", Product(launch.block));
  }
  if (signature.required_block.value_or(launch.block) != launch.block) {
    return fail("requires blocks of ",
                absl::StrJoin(*signature.required_block, "x"));
  }
  if (launch.dynamic_shared_bytes > function.max_dynamic_shared_bytes) {
    return fail("may have ", function.max_dynamic_shared_bytes,
                " bytes of dynamic shared memory, not ",
                launch.dynamic_shared_bytes);
  }
  if (launch.parameters.size() != signature.parameter_bytes()) {
    return fail("has ", signature.parameter_bytes(),
                " bytes of parameters, not ", launch.parameters.size());
  }
  return CUDA_SUCCESS;
}

void WriteLog(std::span<const CUjit_option> options, void** values,
              std::string_view text) {
  auto value_of = [&](CUjit_option option) {
    const auto found = std::ranges::find(options, option);
    return found == options.end() ? nullptr : values[found - options.begin()];
  };
  if (void* log = value_of(CU_JIT_ERROR_LOG_BUFFER)) {
    absl::SNPrintF(
        static_cast<char*>(log),
        std::bit_cast<size_t>(value_of(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)),
        "%s", text);
  }
}

// Only as one buffer in `extra`.
CUresult ReadParameters(void** separate, void** extra,
                        std::span<const uint8_t>& parameters) {
  auto key = [&](int i) { return std::bit_cast<uintptr_t>(extra[i]); };
  if (separate == nullptr && extra == nullptr) return CUDA_SUCCESS;
  if (separate != nullptr || key(0) != kLaunchParamBufferPointer ||
      key(2) != kLaunchParamBufferSize || key(4) != kLaunchParamEnd) {
    return Fail(CUDA_ERROR_INVALID_VALUE,
                "the parameters must be a buffer and its size, in `extra`");
  }
  parameters = {static_cast<const uint8_t*>(extra[1]),
                *static_cast<size_t*>(extra[3])};
  return CUDA_SUCCESS;
}

}  // namespace

CUresult cuInit(unsigned flags) {
  if (flags != 0) return Fail(CUDA_ERROR_INVALID_VALUE, "the flags must be 0");
  return Locked([](Gpu& gpu) {
    gpu.is_initialised = true;
    return CUDA_SUCCESS;
  });
}

CUresult cuDeviceGetCount(int* count) {
  return OnDevice(0, [&](Gpu&) {
    *count = 1;
    return CUDA_SUCCESS;
  });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return OnDevice(ordinal, [&](Gpu&) {
    *device = ordinal;
    return CUDA_SUCCESS;
  });
}

CUresult cuDeviceGetName(char* name, int length, CUdevice device) {
  return OnDevice(device, [&](Gpu&) {
    absl::SNPrintF(name, std::max(length, 0), "Tileproof sm_90 emulator");
    return CUDA_SUCCESS;
  });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute,
                              CUdevice device) {
  return OnDevice(device, [&](Gpu&) {
    switch (attribute) {
      case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
        *value = 9;
        return CUDA_SUCCESS;
      case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
        *value = 0;
        return CUDA_SUCCESS;
      case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
        *value = kMaxSharedBytes;
        return CUDA_SUCCESS;
    }
    return Fail(CUDA_ERROR_INVALID_VALUE, "the attribute is not modelled");
  });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  return OnDevice(device, [&](Gpu& gpu) {
    ++gpu.retained;
    *context = reinterpret_cast<CUcontext>(&gpu);
    return CUDA_SUCCESS;
  });
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device) {
  return OnDevice(device, [](Gpu& gpu) {
    if (gpu.retained == 0) {
      return Fail(CUDA_ERROR_INVALID_CONTEXT, "it is not retained");
    }
    if (--gpu.retained > 0) return CUDA_SUCCESS;
    gpu.modules.clear();
    gpu.memory = {};
    return CUDA_SUCCESS;
  });
}

CUresult cuCtxPushCurrent_v2(CUcontext context) {
  return OnDevice(0, [&](Gpu& gpu) {
    if (context != reinterpret_cast<CUcontext>(&gpu)) {
      return Fail(CUDA_ERROR_INVALID_CONTEXT, "it is not the primary context");
    }
    ++pushed_contexts;
    return CUDA_SUCCESS;
  });
}

CUresult cuCtxPopCurrent_v2(CUcontext* context) {
  return InContext([&](Gpu& gpu) {
    --pushed_contexts;
    if (context != nullptr) *context = reinterpret_cast<CUcontext>(&gpu);
    return CUDA_SUCCESS;
  });
}

CUresult cuCtxSynchronize() {
  return InContext([](Gpu&) { return CUDA_SUCCESS; });
}

CUresult cuMemAlloc_v2(CUdeviceptr* address, size_t bytes) {
  return InContext([&](Gpu& gpu) {
    if (bytes == 0) return Fail(CUDA_ERROR_INVALID_VALUE, "the size is 0");
    const absl::StatusOr<uint64_t> allocated = gpu.memory.Allocate(bytes);
    *address = allocated.value_or(0);
    return ToResult(allocated.status());
  });
}

CUresult cuMemFree_v2(CUdeviceptr address) {
  return InContext(
      [&](Gpu& gpu) { return ToResult(gpu.memory.Free(address)); });
}

CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void* from, size_t bytes) {
  return InContext([&](Gpu& gpu) {
    return ToResult(
        gpu.memory.Upload(to, {static_cast<const uint8_t*>(from), bytes}));
  });
}

CUresult cuMemcpyDtoH_v2(void* to, CUdeviceptr from, size_t bytes) {
  return InContext([&](Gpu& gpu) {
    return ToResult(
        gpu.memory.Download(from, {static_cast<uint8_t*>(to), bytes}));
  });
}

CUresult cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return InContext(
      [&](Gpu& gpu) { return ToResult(gpu.memory.Copy(to, from, bytes)); });
}

CUresult cuModuleLoadDataEx(CUmodule* handle, const void* image,
                            unsigned option_count, CUjit_option* options,
                            void** values) {
  return InContext([&](Gpu& gpu) {
    const auto entries = sim::ptx::ParseModule(static_cast<const char*>(image));
    if (!entries.ok()) {
      WriteLog({options, option_count}, values, entries.status().message());
      return CUDA_ERROR_INVALID_PTX;
    }
    Module& module = gpu.modules.emplace_back();
    for (const sim::ptx::Entry& entry : *entries) {
      module.push_back(
          {sim::ptx::Decode(entry),
           kDefaultSharedBytes - entry.signature.static_shared_bytes});
    }
    *handle = reinterpret_cast<CUmodule>(&module);
    return CUDA_SUCCESS;
  });
}

CUresult cuModuleUnload(CUmodule handle) {
  return InContext([&](Gpu& gpu) {
    const auto module = gpu.Find(handle);
    if (module == gpu.modules.end()) return FailOnHandle();
    gpu.modules.erase(module);
    return CUDA_SUCCESS;
  });
}

CUresult cuModuleGetFunction(CUfunction* found, CUmodule handle,
                             const char* name) {
  return InContext([&](Gpu& gpu) {
    const auto module = gpu.Find(handle);
    if (module == gpu.modules.end()) return FailOnHandle();
    for (Function& function : *module) {
      if (function.kernel.signature.name != name) continue;
      *found = reinterpret_cast<CUfunction>(&function);
      return CUDA_SUCCESS;
    }
    return Fail(CUDA_ERROR_NOT_FOUND,
                absl::StrCat("the module has no kernel '", name, "'"));
  });
}

CUresult cuFuncSetAttribute(CUfunction handle, CUfunction_attribute attribute,
                            int value) {
  return InContext([&](Gpu& gpu) {
    Function* function = gpu.Find(handle);
    if (function == nullptr) return FailOnHandle();
    if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) {
      return Fail(CUDA_ERROR_INVALID_VALUE, "the attribute is not modelled");
    }
    if (value < 0 ||
        value >
            kMaxSharedBytes - function->kernel.signature.static_shared_bytes) {
      return Fail(CUDA_ERROR_INVALID_VALUE,
                  "a block has at most 227 KiB of shared memory");
    }
    function->max_dynamic_shared_bytes = value;
    return CUDA_SUCCESS;
  });
}

CUresult cuLaunchKernel(CUfunction handle, unsigned grid_x, unsigned grid_y,
                        unsigned grid_z, unsigned block_x, unsigned block_y,
                        unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void** parameters, void** extra) {
  return InContext([&](Gpu& gpu) {
    const Function* function = gpu.Find(handle);
    if (function == nullptr || stream != nullptr) return FailOnHandle();
    const absl::StatusOr<uint64_t> limit = sim::InstructionLimit();
    if (!limit.ok()) return ToResult(limit.status());
    sim::ptx::Launch launch = {{grid_x, grid_y, grid_z},
                               {block_x, block_y, block_z},
                               shared_bytes,
                               {},
                               *limit};
    if (CUresult error = ReadParameters(parameters, extra, launch.parameters)) {
      return error;
    }
    if (CUresult error = CheckLaunch(*function, launch)) return error;
    const auto outcome = RunKernel(function->kernel, launch, gpu.memory);
    if (const auto* stopped = std::get_if<sim::Stopped>(&outcome)) {
      return Fail(ErrorOf(stopped->check), stopped->diagnosis);
    }
    gpu.counts = std::get<sim::Counts>(outcome);
    return CUDA_SUCCESS;
  });
}

extern "C" int tileproofSimGetCounts(sim::Counts* counts) {
  return Locked([&](Gpu& gpu) {
    *counts = gpu.counts;
    return CUDA_SUCCESS;
  });
}

}  // namespace tileproof::cuda
