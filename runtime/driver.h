// What a vendor's library does for one GPU. A failed call becomes a status with
// the call's name and the library's own words. Callers use it through Device.

#ifndef TILEPROOF_RUNTIME_DRIVER_H_
#define TILEPROOF_RUNTIME_DRIVER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/time/time.h"

namespace tileproof {

enum class CopyKind { kToDevice, kToHost, kWithinDevice };

struct KernelLaunch {
  std::string symbol;
  std::array<int64_t, 3> workgroup_counts;
  std::array<int, 3> workgroup_size;
  int dynamic_shared_bytes = 0;
  std::string arguments;  // As they lie in the kernel's argument segment.
};

class Driver {
 public:
  virtual ~Driver() = default;

  virtual const std::string& name() const = 0;
  virtual bool has_clock() const = 0;
  virtual bool CanLaunch(const KernelLaunch& launch) const = 0;

  // Makes the GPU this thread's current one for the time of `work`, which alone
  // may call the functions below.
  virtual absl::Status WhileCurrent(absl::FunctionRef<absl::Status()> work) = 0;

  virtual absl::Status Allocate(size_t bytes, void*& memory) = 0;
  virtual absl::Status Free(void* memory) = 0;
  virtual absl::Status Copy(void* to, const void* from, size_t bytes,
                            CopyKind kind) = 0;

  virtual absl::Status Load(std::string_view code_object, void*& module) = 0;
  virtual absl::Status Unload(void* module) = 0;
  virtual absl::Status FindKernel(void* module, const KernelLaunch& launch,
                                  void*& kernel) = 0;
  virtual absl::Status Enqueue(void* kernel, KernelLaunch& launch) = 0;
  virtual absl::Status Synchronize() = 0;

  // These need a clock.
  virtual absl::Status CreateEvent(void*& event) = 0;
  virtual absl::Status DestroyEvent(void* event) = 0;
  virtual absl::Status Record(void* event) = 0;
  // Waits for `stop`.
  virtual absl::Status Elapsed(void* start, void* stop,
                               absl::Duration& time) = 0;
};

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_DRIVER_H_
