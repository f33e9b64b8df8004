// One launch of an end-to-end test, with what it must give. It can be kept in
// files, and run on a machine that has no compiler.

#ifndef TILEPROOF_E2E_TESTS_BUNDLE_LAUNCH_CASE_H_
#define TILEPROOF_E2E_TESTS_BUNDLE_LAUNCH_CASE_H_

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/compare.h"
#include "runtime/device.h"
#include "runtime/launcher.h"
#include "runtime/package.h"
#include "runtime/tensor.h"

namespace tileproof {

struct LaunchCase {
  struct Output {
    Expectation expected;
    std::optional<double> tolerance;
  };

  Package package;  // Its first function is called.
  std::vector<Tensor> inputs;
  std::vector<Output> outputs;
};

// Fails if an output differs.
absl::StatusOr<CallResult> Run(const Device& device, const LaunchCase& launch);

// Writes FOLDER/launches/NAME.json, and in FOLDER/data/ the bytes that it
// names, which cases share.
absl::Status WriteCase(const std::filesystem::path& folder,
                       std::string_view name, const LaunchCase& launch);
absl::StatusOr<LaunchCase> ReadCase(const std::filesystem::path& file);

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_BUNDLE_LAUNCH_CASE_H_
