// Searches for the configuration under which a function runs fastest.

#ifndef TILEPROOF_CODEGEN_TUNE_H_
#define TILEPROOF_CODEGEN_TUNE_H_

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "codegen/pipeline.h"
#include "codegen/tuning_report.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "runtime/package.h"

namespace tileproof {

using Timer = absl::FunctionRef<absl::StatusOr<absl::Duration>(const Package&)>;

// Varies the workgroup size of `function` and the tiles of its contractions,
// one contraction at a time, and leaves the fastest attributes on them. Only a
// candidate that compiles with every proof is timed. An error of `timer` ends
// the search.
absl::StatusOr<TuningReport> Tune(mlir::func::FuncOp function,
                                  const CompileOptions& options, Timer timer);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_TUNE_H_
