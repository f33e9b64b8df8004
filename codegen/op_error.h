// The back end's refusals.

#ifndef TILEPROOF_CODEGEN_OP_ERROR_H_
#define TILEPROOF_CODEGEN_OP_ERROR_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "mlir/IR/Operation.h"
#include "verify/site.h"

namespace tileproof {

// "FILE:LINE:COLUMN: error: 'OP' op CAUSE".
inline absl::Status OpError(mlir::Operation* op, std::string_view cause) {
  const Site site = SiteOf(op);
  return absl::InvalidArgumentError(absl::StrCat(site.file, ":", site.line, ":",
                                                 site.column, ": error: '",
                                                 site.op, "' op ", cause));
}

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_OP_ERROR_H_
