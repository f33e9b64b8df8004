// Compiles MLIR text, runs it on a GPU if there is one and else on the
// emulator, and compares the output with a reference. TILEPROOF_TEST_TARGET
// names the target, and TILEPROOF_TEST_RECORD a folder that keeps each launch.

#ifndef TILEPROOF_E2E_TESTS_HARNESS_H_
#define TILEPROOF_E2E_TESTS_HARNESS_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "runtime/launcher.h"
#include "runtime/package.h"
#include "runtime/tensor.h"

namespace tileproof {

using Substitutions = std::vector<std::pair<std::string, std::string>>;

class CompiledProgram {
 public:
  // Compiles `text`, after replacing names such as "$A" in it. A failure shows
  // in the first call of Computes.
  explicit CompiledProgram(std::string_view text,
                           const Substitutions& names = {});

  // Whether the one output equals `expected` exactly, with each input read in
  // the layout in which it was given.
  testing::AssertionResult Computes(const std::vector<Tensor>& inputs,
                                    const Tensor& expected);

  // Whether the outputs are the interpreter's, on the inputs and within the
  // bound that `tileproof run` takes.
  testing::AssertionResult MatchesItsSource();

  // These need a call of either that succeeded.
  bool Proved(std::string_view step) const;
  const Package::Function& function() const { return package_->functions[0]; }
  const std::vector<LaunchedKernel>& kernels() const { return kernels_; }

 private:
  std::string text_;
  absl::StatusOr<Package> package_;
  std::vector<LaunchedKernel> kernels_;
};

// "tensor<4x8xf16>", or "tensor<?x?xf16>" if `dynamic`.
std::string TensorType(const Tensor& tensor, bool dynamic = false);

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_HARNESS_H_
