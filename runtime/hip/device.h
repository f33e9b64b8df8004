// One GPU, reached through a HIP library that is loaded at run time. A failed
// call becomes a status with the call's name and the library's own words.

#ifndef TILEPROOF_RUNTIME_HIP_DEVICE_H_
#define TILEPROOF_RUNTIME_HIP_DEVICE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "runtime/hip/hip_abi.h"

namespace tileproof::hip {

// Owners of device memory and of loaded code. A failure to release one is
// dropped: it repeats an error that an earlier call has reported.
using Memory = std::unique_ptr<void, hipError_t (*)(void*)>;
using Module = std::unique_ptr<ihipModule_t, hipError_t (*)(hipModule_t)>;

struct KernelLaunch {
  std::string symbol;
  std::array<int64_t, 3> workgroup_counts;
  std::array<int, 3> workgroup_size;
  int dynamic_shared_bytes = 0;
  std::string arguments;  // As they lie in the kernel's argument segment.
};

class Device {
 public:
  // Takes the library's first device of architecture `target`, such as
  // "gfx942". The library stays loaded, as HIP's threads outlive their users.
  static absl::StatusOr<Device> Open(const std::string& library,
                                     std::string_view target);

  const std::string& name() const { return name_; }
  const std::string& target() const { return target_; }

  // No bytes give a null pointer.
  absl::StatusOr<Memory> Allocate(size_t bytes) const;
  absl::Status Copy(void* to, const void* from, size_t bytes,
                    hipMemcpyKind kind) const;
  absl::StatusOr<Module> Load(std::string_view code_object) const;
  // Waits for the kernel, so that a fault in it is reported as its own.
  absl::Status Launch(const Module& module, KernelLaunch launch) const;
  // The device's own time for `count` launches in a row.
  absl::StatusOr<absl::Duration> Time(const Module& module, KernelLaunch launch,
                                      int count) const;

 private:
  using Event = std::unique_ptr<ihipEvent_t, hipError_t (*)(hipEvent_t)>;

  explicit Device(const Api& api) : api_(api) {}

  absl::Status Select(std::string_view target);
  absl::Status Enqueue(const Module& module, KernelLaunch launch,
                       int count) const;
  absl::StatusOr<Event> MakeEvent() const;
  absl::Status ToStatus(std::string_view call, hipError_t error) const;

  Api api_;
  std::string name_;
  std::string target_;
};

}  // namespace tileproof::hip

#endif  // TILEPROOF_RUNTIME_HIP_DEVICE_H_
