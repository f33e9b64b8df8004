// Launching as the command line asks for it, in `tileproof run` and
// `tileproof-launch` alike.

#ifndef TILEPROOF_TOOLS_LAUNCH_H_
#define TILEPROOF_TOOLS_LAUNCH_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/compare.h"
#include "runtime/open_device.h"
#include "runtime/package.h"
#include "runtime/tensor.h"
#include "tools/exit_code.h"
#include "tools/flags.h"
#include "tools/report/reporter.h"

namespace tileproof {

struct LaunchOptions {
  std::string function;
  std::vector<std::string> inputs;
  std::vector<std::string> output_files;
  std::vector<std::string> expected_outputs;
  std::optional<double> tolerance;
  DeviceKind device = DeviceKind::kAuto;
  bool benchmark = false;

  std::vector<Flag> Flags();
};

struct Trial {
  const Package::Function* function = nullptr;
  std::vector<Tensor> inputs;
  std::vector<Expectation> expected;  // One for each output, or none.
  bool seeded = false;
};

// Finds the function, and reads the tensors that the options name. A benchmark
// that is given no inputs gets seeded ones.
absl::StatusOr<Trial> ReadTrial(const Package& package,
                                const LaunchOptions& options);

// Launches, compares, and writes the outputs, also those that differ.
absl::StatusOr<ExitCode> Launch(const Package& package, const Trial& trial,
                                const LaunchOptions& options,
                                Reporter& reporter);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_LAUNCH_H_
