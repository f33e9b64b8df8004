// Calls a packaged function on a device.

#ifndef TILEPROOF_RUNTIME_LAUNCHER_H_
#define TILEPROOF_RUNTIME_LAUNCHER_H_

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "runtime/device.h"
#include "runtime/package.h"
#include "runtime/tensor.h"

namespace tileproof {

struct LaunchedKernel {
  std::string symbol;
  std::array<int64_t, 3> workgroup_counts;
  std::array<int, 3> workgroup_size;
  std::optional<absl::Duration> time = std::nullopt;  // Set by Benchmark.
};

struct CallResult {
  // The results, then the final contents of each written memref argument.
  std::vector<Tensor> outputs;
  std::vector<LaunchedKernel> kernels;
  // The arguments whose inputs had to be copied into another layout.
  std::vector<int> rearranged;
};

// The function of this name, or the only one if the name is empty. An error
// calls the name `given_by`.
absl::StatusOr<const Package::Function*> FindFunction(
    const Package& package, std::string_view name,
    std::string_view given_by = "--function");

// One for each of CallResult::outputs: "result 0", "%arg2".
std::vector<std::string> OutputNames(const Package::Function& function);

// A package on a device, both of which outlive it. Code and constants stay on
// the device from the first call that needs them. One thread calls at a time.
class LoadedPackage {
 public:
  LoadedPackage(const Device& device, const Package& package)
      : device_(device), package_(package) {}

  // Each input gets device memory of its own, so no two overlap.
  absl::StatusOr<CallResult> Call(const Package::Function& function,
                                  std::span<const Tensor> inputs);

  // Times each kernel of that call, by launching it many times.
  absl::StatusOr<std::vector<LaunchedKernel>> Benchmark(
      const Package::Function& function, std::span<const Tensor> inputs);

 private:
  class Invocation;

  absl::StatusOr<const Device::Module*> Code(int code_object);
  absl::StatusOr<void*> Constant(const std::string& contents);

  const Device& device_;
  const Package& package_;
  std::map<int, Device::Module> modules_;
  std::map<const std::string*, Device::Memory> constants_;
};

// Loads the package for one call.
absl::StatusOr<CallResult> Call(const Device& device, const Package& package,
                                const Package::Function& function,
                                std::span<const Tensor> inputs);

// Of kernels that Benchmark has timed.
absl::Duration TotalTime(std::span<const LaunchedKernel> kernels);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_LAUNCHER_H_
