// The back end: from a module of tp.dispatch ops to a kernel package.

#ifndef TILEPROOF_CODEGEN_EMIT_PACKAGE_H_
#define TILEPROOF_CODEGEN_EMIT_PACKAGE_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "codegen/step.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"
#include "verify/check.h"

namespace tileproof {

struct EmitOptions {
  std::string target = "gfx942";
  // Whether to fill in each step's `ir`, and `listings`.
  bool dump = false;
  // For each proof of a kernel.
  absl::Duration timeout = CheckOptions().timeout;
  int threads = 0;  // As in EmitCodeObjects.
};

struct EmitStep : Step {
  std::string ir;  // The MLIR that it leaves, if any.
};

struct Listing {
  std::string file_name;  // Such as "matmul_0_aligned.s".
  std::string text;
};

struct Emitted {
  // Absent if a check did not end in a proof; that step is then the last. The
  // package's own `steps` are left for the caller.
  std::optional<Package> package;
  std::vector<EmitStep> steps;
  std::vector<Listing> listings;  // Each kernel's assembly.
};

// Compiles each public function of `dispatched`, which must be a proved rewrite
// of `source` in which every dispatch writes all of its result. `source` is the
// user's linalg program: what it needs of its arguments' sizes becomes the
// conditions of a call. Neither module is changed. What cannot be compiled is
// an error that reads "FILE:LINE:COLUMN: error: 'OP' op CAUSE".
absl::StatusOr<Emitted> EmitPackage(mlir::ModuleOp source,
                                    mlir::ModuleOp dispatched,
                                    const EmitOptions& options);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_EMIT_PACKAGE_H_
