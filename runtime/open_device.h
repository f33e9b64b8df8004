// The meaning of --device.

#ifndef TILEPROOF_RUNTIME_OPEN_DEVICE_H_
#define TILEPROOF_RUNTIME_OPEN_DEVICE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "runtime/device.h"

namespace tileproof {

enum class DeviceKind { kAuto, kHip, kCuda, kSim };

absl::StatusOr<DeviceKind> ParseDeviceKind(std::string_view name);

struct OpenedDevice {
  Device device;
  bool emulated = false;
  std::string why_no_gpu;  // Set if kAuto fell back on the emulator.
};

// Opens a device that runs code for `target`. kAuto takes a real GPU of that
// architecture if there is one, else the emulator.
absl::StatusOr<OpenedDevice> OpenDevice(DeviceKind kind,
                                        std::string_view target);

// The same, but never the emulator, whose time says nothing of a GPU's.
absl::StatusOr<OpenedDevice> OpenGpuToTime(DeviceKind kind,
                                           std::string_view target);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_OPEN_DEVICE_H_
