#include "runtime/open_device.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

// ROCm's own folder is often not on the loader's path, and the name without a
// version comes only with its development files.
absl::StatusOr<std::string> FindHip() {
  const char* rocm = std::getenv("ROCM_PATH");
  const std::string rocm_lib = absl::StrCat(rocm ? rocm : "/opt/rocm", "/lib/");
  for (const std::string& folder : {std::string(), rocm_lib}) {
    for (const char* version : {"", ".7", ".6"}) {
      std::string library = absl::StrCat(folder, "libamdhip64.so", version);
      if (dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL)) return library;
    }
  }
  return absl::UnavailableError(absl::StrCat(
      "libamdhip64.so loads neither from the library path nor from ",
      rocm_lib));
}

// Beside the program, where a release has it, or where Bazel builds it.
absl::StatusOr<std::string> FindEmulator() {
  std::error_code error;
  const std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
  for (const char* place :
       {".", "../lib/tileproof", "../runtime/sim", "../../runtime/sim"}) {
    const std::filesystem::path library =
        folder / place / "libtileproof_sim.so";
    if (std::filesystem::exists(library, error)) return library.string();
  }
  return absl::UnavailableError(absl::StrCat(
      "the emulator, libtileproof_sim.so, is not in ", folder.string()));
}

absl::StatusOr<OpenedDevice> Open(bool emulated, std::string_view target) {
  TP_ASSIGN_OR_RETURN(const std::string library,
                      emulated ? FindEmulator() : FindHip());
  TP_ASSIGN_OR_RETURN(hip::Device device, hip::Device::Open(library, target));
  return OpenedDevice{std::move(device), emulated, {}};
}

}  // namespace

absl::StatusOr<DeviceKind> ParseDeviceKind(std::string_view name) {
  if (name == "auto") return DeviceKind::kAuto;
  if (name == "hip") return DeviceKind::kHip;
  if (name == "cuda") return DeviceKind::kCuda;
  if (name == "sim") return DeviceKind::kSim;
  return absl::InvalidArgumentError(absl::StrCat(
      "'", name, "' is not a device; they are auto, hip, cuda, sim"));
}

absl::StatusOr<OpenedDevice> OpenDevice(DeviceKind kind,
                                        std::string_view target) {
  if (kind == DeviceKind::kCuda) {
    return absl::UnimplementedError(
        "CUDA devices are not supported; use --device=hip or --device=sim");
  }
  if (kind == DeviceKind::kSim) return Open(/*emulated=*/true, target);
  absl::StatusOr<OpenedDevice> gpu = Open(/*emulated=*/false, target);
  if (gpu.ok() || kind == DeviceKind::kHip) return gpu;
  TP_ASSIGN_OR_RETURN(OpenedDevice emulator, Open(/*emulated=*/true, target));
  emulator.why_no_gpu = gpu.status().message();
  return emulator;
}

absl::StatusOr<OpenedDevice> OpenGpuToTime(DeviceKind kind,
                                           std::string_view target) {
  absl::StatusOr<OpenedDevice> opened = OpenDevice(kind, target);
  if (opened.ok() && !opened->emulated) return opened;
  const std::string why(opened.ok() ? opened->why_no_gpu
                                    : opened.status().message());
  return absl::FailedPreconditionError(
      absl::StrCat("timing needs a real ", target,
                   " GPU, as the emulator's time says nothing of one",
                   why.empty() ? "" : "\n  no GPU: ", why));
}

}  // namespace tileproof
