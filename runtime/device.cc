#include "runtime/device.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "support/status_macros.h"

namespace tileproof {

void Device::Release::operator()(void* handle) const {
  driver->WhileCurrent([&] { return (*driver.*release)(handle); })
      .IgnoreError();
}

absl::StatusOr<Device::Owner> Device::Acquire(
    absl::FunctionRef<absl::Status(void*&)> acquire,
    absl::Status (Driver::*release)(void*)) const {
  Owner owner(nullptr, {driver_, release});
  TP_RETURN_IF_ERROR(WhileCurrent([&] {
    void* handle = nullptr;
    TP_RETURN_IF_ERROR(acquire(handle));
    owner.reset(handle);
    return absl::OkStatus();
  }));
  return owner;
}

absl::StatusOr<Device::Memory> Device::Allocate(size_t bytes) const {
  if (bytes == 0) return Memory();
  return Acquire(
      [&](void*& memory) { return driver_->Allocate(bytes, memory); },
      &Driver::Free);
}

absl::Status Device::Copy(void* to, const void* from, size_t bytes,
                          CopyKind kind) const {
  if (bytes == 0) return absl::OkStatus();
  return WhileCurrent([&] { return driver_->Copy(to, from, bytes, kind); });
}

absl::StatusOr<Device::Module> Device::Load(
    std::string_view code_object) const {
  return Acquire(
      [&](void*& module) { return driver_->Load(code_object, module); },
      &Driver::Unload);
}

absl::StatusOr<void*> Device::FindKernel(const Module& module,
                                         const KernelLaunch& launch) const {
  if (!driver_->CanLaunch(launch)) {
    return absl::OutOfRangeError(absl::StrCat(
        name(), " cannot launch ", absl::StrJoin(launch.workgroup_counts, "x"),
        " workgroups of ", absl::StrJoin(launch.workgroup_size, "x"),
        " threads"));
  }
  void* kernel = nullptr;
  TP_RETURN_IF_ERROR(WhileCurrent(
      [&] { return driver_->FindKernel(module.get(), launch, kernel); }));
  return kernel;
}

absl::Status Device::Launch(const Module& module, KernelLaunch launch) const {
  TP_ASSIGN_OR_RETURN(void* kernel, FindKernel(module, launch));
  return WhileCurrent([&] {
    TP_RETURN_IF_ERROR(driver_->Enqueue(kernel, launch));
    return driver_->Synchronize();
  });
}

absl::StatusOr<Device::Owner> Device::MakeEvent() const {
  if (!driver_->has_clock()) {
    return absl::UnimplementedError(
        absl::StrCat(name(), " has no clock to time a kernel by"));
  }
  return Acquire([&](void*& event) { return driver_->CreateEvent(event); },
                 &Driver::DestroyEvent);
}

absl::StatusOr<absl::Duration> Device::Time(Work enqueue, int count) const {
  TP_ASSIGN_OR_RETURN(const Owner start, MakeEvent());
  TP_ASSIGN_OR_RETURN(const Owner stop, MakeEvent());
  absl::Duration time;
  TP_RETURN_IF_ERROR(WhileCurrent([&] {
    TP_RETURN_IF_ERROR(driver_->Record(start.get()));
    for (int i = 0; i < count; ++i) TP_RETURN_IF_ERROR(enqueue());
    TP_RETURN_IF_ERROR(driver_->Record(stop.get()));
    return driver_->Elapsed(start.get(), stop.get(), time);
  }));
  return time;
}

absl::StatusOr<absl::Duration> Device::Time(const Module& module,
                                            KernelLaunch launch,
                                            int count) const {
  TP_ASSIGN_OR_RETURN(void* kernel, FindKernel(module, launch));
  return Time([&] { return driver_->Enqueue(kernel, launch); }, count);
}

}  // namespace tileproof
