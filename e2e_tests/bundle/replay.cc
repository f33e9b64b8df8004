// replay DEVICE CASE...
//
// Runs recorded launches. Prints "ok CASE" or "FAILED CASE: WHY" for each.

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "absl/strings/str_format.h"
#include "e2e_tests/bundle/launch_case.h"
#include "runtime/open_device.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

// A GPU takes a second to open, so `opened` serves all the cases.
absl::Status Replay(std::string_view device, const char* file,
                    std::optional<OpenedDevice>& opened) {
  TP_ASSIGN_OR_RETURN(const LaunchCase launch, ReadCase(file));
  if (!opened) {
    TP_ASSIGN_OR_RETURN(const DeviceKind kind, ParseDeviceKind(device));
    TP_ASSIGN_OR_RETURN(opened, OpenDevice(kind, launch.package.target));
    absl::PrintF("on %s\n", opened->device.name());
  }
  return Run(opened->device, launch).status();
}

}  // namespace
}  // namespace tileproof

int main(int argc, char** argv) {
  if (argc < 3) {
    absl::FPrintF(stderr, "usage: replay auto|hip|cuda|sim CASE.json...\n");
    return 2;
  }
  std::optional<tileproof::OpenedDevice> opened;
  int code = EXIT_SUCCESS;
  for (int i = 2; i < argc; ++i) {
    const absl::Status status = tileproof::Replay(argv[1], argv[i], opened);
    if (status.ok()) {
      absl::PrintF("ok %s\n", argv[i]);
    } else {
      absl::PrintF("FAILED %s: %s\n", argv[i], status.message());
      code = EXIT_FAILURE;
    }
    std::fflush(stdout);
  }
  return code;
}
