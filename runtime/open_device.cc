#include "runtime/open_device.h"

#include <dlfcn.h>
#include <link.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "runtime/cuda/driver.h"
#include "runtime/hip/driver.h"
#include "runtime/shared_library.h"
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
      if (SharedLibrary(library).status().ok()) return library;
    }
  }
  return absl::UnavailableError(absl::StrCat(
      "libamdhip64.so loads neither from the library path nor from ",
      rocm_lib));
}

// The name without a version may be the toolkit's stub, which runs nothing.
absl::StatusOr<std::string> FindCuda() { return "libcuda.so.1"; }

struct Vendor {
  DeviceKind kind;
  std::string_view flag;
  absl::StatusOr<std::string> (*find_library)();
  std::string_view emulator;
  absl::StatusOr<Device> (*open)(const std::string&, std::string_view);
};

Vendor VendorOf(std::string_view target) {
  if (target.starts_with("sm_")) {
    return {DeviceKind::kCuda, "--device=cuda", FindCuda,
            "libtileproof_sim_cuda.so", cuda::Open};
  }
  return {DeviceKind::kHip, "--device=hip", FindHip, "libtileproof_sim.so",
          hip::Open};
}

// The program or shared library that holds this code.
std::filesystem::path OwnFile() {
  Dl_info symbol;
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<void*>(&OwnFile), &symbol,
          reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  const bool is_program = object == nullptr || object->l_name[0] == '\0';
  std::error_code error;
  return std::filesystem::canonical(
      is_program ? "/proc/self/exe" : object->l_name, error);
}

// Where it is installed, or where Bazel builds it.
absl::StatusOr<std::string> FindEmulator(std::string_view name) {
  const std::filesystem::path folder = OwnFile().parent_path();
  for (const char* place :
       {".", "../lib/tileproof", "../runtime/sim", "../../runtime/sim"}) {
    const std::filesystem::path library = folder / place / name;
    std::error_code error;
    if (std::filesystem::exists(library, error)) return library.string();
  }
  return absl::UnavailableError(
      absl::StrCat("the emulator, ", name, ", is not in ", folder.string()));
}

absl::StatusOr<OpenedDevice> Open(bool emulated, std::string_view target) {
  const Vendor vendor = VendorOf(target);
  TP_ASSIGN_OR_RETURN(
      const std::string library,
      emulated ? FindEmulator(vendor.emulator) : vendor.find_library());
  TP_ASSIGN_OR_RETURN(Device device, vendor.open(library, target));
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
  if (kind == DeviceKind::kSim) return Open(/*emulated=*/true, target);
  if (const Vendor vendor = VendorOf(target);
      kind != DeviceKind::kAuto && kind != vendor.kind) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the package is for ", target, ", which needs ", vendor.flag));
  }
  absl::StatusOr<OpenedDevice> gpu = Open(/*emulated=*/false, target);
  if (gpu.ok() || kind != DeviceKind::kAuto) return gpu;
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
