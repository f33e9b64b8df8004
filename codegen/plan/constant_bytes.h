// Lays out the elements of a constant as a buffer holds them.

#ifndef TILEPROOF_CODEGEN_PLAN_CONSTANT_BYTES_H_
#define TILEPROOF_CODEGEN_PLAN_CONSTANT_BYTES_H_

#include <string>

#include "absl/status/statusor.h"
#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "mlir/IR/Operation.h"

namespace tileproof {

// Dense row-major. `op`, which gives `value`, is named if it has no data.
absl::StatusOr<std::string> ConstantBytes(mlir::Operation* op,
                                          mlir::Attribute value);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_CONSTANT_BYTES_H_
