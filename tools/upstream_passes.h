// MLIR's own passes for the dialects that Tileproof reads.

#ifndef TILEPROOF_TOOLS_UPSTREAM_PASSES_H_
#define TILEPROOF_TOOLS_UPSTREAM_PASSES_H_

#include "mlir/IR/MLIRContext.h"

namespace tileproof {

void RegisterUpstreamPasses();

// Gives `context` the interfaces that those passes expect of the dialects.
void PrepareForUpstreamPasses(mlir::MLIRContext& context);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_UPSTREAM_PASSES_H_
