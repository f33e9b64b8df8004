// Checks the passes that do not check themselves, as they run.

#ifndef TILEPROOF_TOOLS_CHECK_EACH_H_
#define TILEPROOF_TOOLS_CHECK_EACH_H_

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "tools/checked_passes.h"

namespace tileproof {

// Reports each pass that `manager` will run on `module` to `checked`, and skips
// those that follow a refutation. The context must be single-threaded.
void CheckEachPass(mlir::PassManager& manager, mlir::ModuleOp module,
                   CheckedPasses& checked);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_CHECK_EACH_H_
