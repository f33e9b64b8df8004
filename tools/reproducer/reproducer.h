// A counterexample as files that show the fault under upstream
// mlir-opt and mlir-runner, with nothing of Tileproof.

#ifndef TILEPROOF_TOOLS_REPRODUCER_REPRODUCER_H_
#define TILEPROOF_TOOLS_REPRODUCER_REPRODUCER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "support/file.h"
#include "verify/verdict.h"

namespace tileproof {

// The script to run comes first. An error says why there can be no reproducer.
absl::StatusOr<std::vector<NamedFile>> MakeReproducer(const std::string& name,
                                                      mlir::func::FuncOp source,
                                                      mlir::func::FuncOp target,
                                                      const Refuted& refuted);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPRODUCER_REPRODUCER_H_
