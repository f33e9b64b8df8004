// Tuning as `tileproof compile --tune` asks for it.

#ifndef TILEPROOF_TOOLS_TUNE_OPTIONS_H_
#define TILEPROOF_TOOLS_TUNE_OPTIONS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "codegen/pipeline.h"
#include "mlir/IR/BuiltinOps.h"
#include "tools/flags.h"
#include "tools/launch.h"
#include "tools/report/reporter.h"

namespace tileproof {

struct TuneOptions {
  bool enabled = false;
  std::string output;
  LaunchOptions launch;  // Only its function and inputs.

  std::vector<Flag> Flags();
  // That the flags agree, and that the output is none of the `kept` files.
  absl::Status Check(const std::vector<std::string>& kept) const;
};

// Gives `source` the fastest attributes, and writes it to the options' output,
// if they name one. A program that does not compile as it is stays as it is.
absl::Status TuneOnGpu(mlir::ModuleOp source, const CompileOptions& compile,
                       const TuneOptions& options, Reporter& reporter);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_TUNE_OPTIONS_H_
