// A copy of one function that upstream MLIR can read and run on a CPU.

#ifndef TILEPROOF_TOOLS_REPRODUCER_UPSTREAM_MODULE_H_
#define TILEPROOF_TOOLS_REPRODUCER_UPSTREAM_MODULE_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "mlir/IR/BuiltinOps.h"

namespace tileproof {

// The function comes first, and then what it uses. Each name gets `prefix`, so
// that none is the C library's. A dispatch becomes an scf.forall; memory spaces
// and other dialects' attributes are dropped. Returns Unimplemented for other
// dialects' ops and for elided constants.
absl::StatusOr<mlir::OwningOpRef<mlir::ModuleOp>> MakeUpstreamModule(
    mlir::Operation* function, std::string_view prefix);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPRODUCER_UPSTREAM_MODULE_H_
