// benchmark DEVICE PKG [LIBCUBLAS]
//
// Checks and times a matrix product, and cuBLAS on the same data. Prints a line
// of WHO, a tab, and microseconds or a remark. The emulator only checks, and
// only what it can in seconds.

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "e2e_tests/bundle/cublas.h"
#include "e2e_tests/bundle/gemm.h"
#include "runtime/launcher.h"
#include "runtime/open_device.h"
#include "runtime/package_file.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

constexpr int64_t kMostEmulatedProducts = int64_t{1} << 27;

// Returns whether it is right.
bool Show(std::string_view who, const absl::StatusOr<std::string>& outcome) {
  absl::PrintF("%s\t%s\n", who, outcome.value_or("FAILED"));
  std::fflush(stdout);
  if (!outcome.ok()) {
    absl::FPrintF(stderr, "%s: %s\n", who, outcome.status().message());
  }
  return outcome.ok();
}

std::string Microseconds(absl::Duration time) {
  return absl::StrFormat("%.2f", absl::ToDoubleMicroseconds(time));
}

class Comparer {
 public:
  absl::StatusOr<std::string> RunOurs(std::string_view device,
                                      const std::string& path) {
    TP_ASSIGN_OR_RETURN(const Package package, ReadPackage(path));
    TP_ASSIGN_OR_RETURN(const Package::Function* function,
                        FindFunction(package, ""));
    TP_ASSIGN_OR_RETURN(const GemmShape shape, GemmShape::Of(*function));
    Show("operations", absl::StrFormat("%d", 2 * shape.products()));
    TP_ASSIGN_OR_RETURN(const DeviceKind kind, ParseDeviceKind(device));
    TP_ASSIGN_OR_RETURN(opened_, OpenDevice(kind, package.target));
    if (opened_->emulated && shape.products() > kMostEmulatedProducts) {
      return "skipped";
    }
    TP_ASSIGN_OR_RETURN(gemm_, Gemm::WithRandomInputs(*function));
    LoadedPackage loaded(opened_->device, package);
    TP_ASSIGN_OR_RETURN(const CallResult result,
                        loaded.Call(*function, gemm_->inputs()));
    result_ = result.outputs.at(0).bytes();
    TP_RETURN_IF_ERROR(gemm_->CheckSamples(result_));
    if (opened_->emulated) return "right";
    TP_ASSIGN_OR_RETURN(const auto kernels,
                        loaded.Benchmark(*function, gemm_->inputs()));
    return Microseconds(TotalTime(kernels));
  }

  bool ran_on_gpu() const { return !result_.empty() && !opened_->emulated; }

  absl::StatusOr<std::string> RunCublas(const std::string& library) const {
    TP_ASSIGN_OR_RETURN(const TimedProduct theirs,
                        TimeCublas(library, opened_->device, *gemm_));
    TP_RETURN_IF_ERROR(gemm_->CheckAgainst(result_, theirs.product));
    return Microseconds(theirs.time);
  }

 private:
  std::optional<OpenedDevice> opened_;
  std::optional<Gemm> gemm_;
  std::string result_;
};

}  // namespace
}  // namespace tileproof

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) {
    absl::FPrintF(stderr,
                  "usage: benchmark auto|hip|cuda|sim PKG [LIBCUBLAS]\n");
    return 2;
  }
  tileproof::Comparer comparer;
  bool is_right =
      tileproof::Show("Tileproof", comparer.RunOurs(argv[1], argv[2]));
  if (argc == 4 && comparer.ran_on_gpu()) {
    is_right &= tileproof::Show("cuBLAS", comparer.RunCublas(argv[3]));
  }
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
