// Offers each rewrite as an MLIR pass that proves what it did.

#ifndef TILEPROOF_TOOLS_CHECKED_PASSES_H_
#define TILEPROOF_TOOLS_CHECKED_PASSES_H_

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "codegen/step.h"
#include "llvm/Support/raw_ostream.h"
#include "tools/exit_code.h"
#include "transforms/rewrites.h"
#include "verify/check.h"

namespace tileproof {

class CheckedPasses {
 public:
  // Registers the passes, which report here: this must outlive them. Their
  // context must have been through PrepareForRewrites.
  explicit CheckedPasses(llvm::raw_ostream& verdicts);
  CheckedPasses(const CheckedPasses&) = delete;
  CheckedPasses& operator=(const CheckedPasses&) = delete;

  CheckOptions& options() { return options_; }

  // For the worst verdict so far.
  ExitCode exit_code() const { return exit_code_; }

  // Why a rewrite could not be made or checked.
  const absl::Status& status() const { return status_; }

  // Runs, checks and reports. Fails on an error or a refutation.
  mlir::LogicalResult Run(const Rewrite& rewrite, mlir::Operation* scope);

  // Reports a pass that was checked elsewhere.
  void Report(const absl::StatusOr<Step>& step);

  // Whether there has been an error or a refutation.
  bool stopped() const { return !status_.ok() || exit_code_ == kExitWrong; }

 private:
  llvm::raw_ostream& verdicts_;
  CheckOptions options_;
  ExitCode exit_code_ = kExitSuccess;
  absl::Status status_;
};

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_CHECKED_PASSES_H_
