// One GPU of either vendor, or an emulator. Any thread may use it, and keeps
// the current GPU that it had.

#ifndef TILEPROOF_RUNTIME_DEVICE_H_
#define TILEPROOF_RUNTIME_DEVICE_H_

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "runtime/driver.h"

namespace tileproof {

class Device {
  // A failure to release is dropped: it repeats an error that an earlier call
  // has reported.
  struct Release {
    void operator()(void* handle) const;

    std::shared_ptr<Driver> driver;
    absl::Status (Driver::*release)(void*);
  };
  using Owner = std::unique_ptr<void, Release>;

 public:
  using Memory = Owner;
  using Module = Owner;

  // The driver's GPU runs code for `target`, such as "gfx942".
  Device(std::shared_ptr<Driver> driver, std::string_view target)
      : driver_(std::move(driver)), target_(target) {}

  const std::string& name() const { return driver_->name(); }
  const std::string& target() const { return target_; }

  // No bytes give a null pointer.
  absl::StatusOr<Memory> Allocate(size_t bytes) const;
  absl::Status Copy(void* to, const void* from, size_t bytes,
                    CopyKind kind) const;
  absl::StatusOr<Module> Load(std::string_view code_object) const;
  // Waits for the kernel, so that a fault in it is reported as its own.
  absl::Status Launch(const Module& module, KernelLaunch launch) const;
  // The device's own time for `count` launches in a row.
  absl::StatusOr<absl::Duration> Time(const Module& module, KernelLaunch launch,
                                      int count) const;

  // For other libraries on the same GPU, which use its null stream.
  using Work = absl::FunctionRef<absl::Status()>;
  absl::Status WhileCurrent(Work work) const {
    return driver_->WhileCurrent(work);
  }
  absl::StatusOr<absl::Duration> Time(Work enqueue, int count) const;

 private:
  absl::StatusOr<Owner> Acquire(absl::FunctionRef<absl::Status(void*&)> acquire,
                                absl::Status (Driver::*release)(void*)) const;
  absl::StatusOr<Owner> MakeEvent() const;
  absl::StatusOr<void*> FindKernel(const Module& module,
                                   const KernelLaunch& launch) const;

  std::shared_ptr<Driver> driver_;
  std::string target_;
};

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_DEVICE_H_
