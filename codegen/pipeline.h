// The compiler: from linalg to a kernel package, proving each step before the
// next one runs.

#ifndef TILEPROOF_CODEGEN_PIPELINE_H_
#define TILEPROOF_CODEGEN_PIPELINE_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "codegen/step.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"
#include "transforms/rewrites.h"
#include "verify/check.h"

namespace tileproof {

struct CompileOptions {
  std::string target = "gfx942";
  // If not empty, receives each step's IR, laid out as by MLIR's
  // --mlir-print-ir-tree-dir, and each kernel's assembly.
  std::string dump_dir;
  // For each proof of a function.
  absl::Duration timeout = CheckOptions().timeout;
  // How many kernels LLVM compiles at once; 0 is one for each core.
  int threads = 0;
  // They must lead to tp.dispatch. None is trusted.
  absl::Span<const Rewrite> rewrites = Rewrites();
};

struct Compilation {
  std::vector<Step> steps;
  // Absent if a step failed; that step is then the last.
  std::optional<Package> package;
};

// Compiles each public function of `module`, which is not changed. What cannot
// be compiled is an error that reads "FILE:LINE:COLUMN: error: 'OP' op CAUSE".
absl::StatusOr<Compilation> Compile(mlir::ModuleOp module,
                                    const CompileOptions& options);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PIPELINE_H_
