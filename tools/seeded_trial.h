// Holds a trial of a package to its source program, as the interpreter runs it.

#ifndef TILEPROOF_TOOLS_SEEDED_TRIAL_H_
#define TILEPROOF_TOOLS_SEEDED_TRIAL_H_

#include <vector>

#include "absl/status/statusor.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"
#include "tools/launch.h"

namespace tileproof {

// Fails if `source` is undefined on the trial's inputs in a way that the
// package would hide, as it clamps a subscript that is out of bounds.
absl::Status CheckSubscripts(mlir::ModuleOp source, const Package& package,
                             const Trial& trial);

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
