// Compares what two runs of a function give: results and final memory.

#ifndef TILEPROOF_VERIFY_PROOF_OUTPUTS_H_
#define TILEPROOF_VERIFY_PROOF_OUTPUTS_H_

#include <optional>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/equality/matcher.h"
#include "verify/proof/assumptions.h"
#include "verify/proof/doubt.h"
#include "verify/semantics/execution.h"

namespace tileproof::prover {

struct FunctionRun {
  mlir::func::FuncOp function;
  Execution execution;
};

// A result, or the final contents of an argument, as a lambda. Null for an
// argument that is not a memref.
Term ArrayOf(Output output, const Execution& execution);

// No answer means that every output of the target refines the source's.
std::optional<Doubt> CompareOutputs(Matcher& matcher, Assumptions& assumptions,
                                    const FunctionRun& source,
                                    const FunctionRun& target);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_PROOF_OUTPUTS_H_
