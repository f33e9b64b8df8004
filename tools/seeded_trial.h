// Tries a package out on made-up inputs, against its source program.

#ifndef TILEPROOF_TOOLS_SEEDED_TRIAL_H_
#define TILEPROOF_TOOLS_SEEDED_TRIAL_H_

#include <vector>

#include "absl/status/statusor.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"
#include "tools/launch.h"

namespace tileproof {

// The outputs that the interpreter gives for `inputs`, where `function` was
// compiled from the function of that name in `source`.
absl::StatusOr<Trial> MakeTrial(mlir::ModuleOp source,
                                const Package::Function& function,
                                std::vector<Tensor> inputs);

// The same on seeded inputs. If the outputs are too large to be exact in their
// type, sparser inputs are tried.
absl::StatusOr<Trial> MakeSeededTrial(mlir::ModuleOp source,
                                      const Package& package,
                                      const Package::Function& function);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_SEEDED_TRIAL_H_
