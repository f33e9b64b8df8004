// The two configuration attributes. Each is well formed in itself once it has
// been parsed; VerifyConfigurations says whether it fits the op it is on.

#ifndef TILEPROOF_IR_TP_ATTRIBUTES_H_
#define TILEPROOF_IR_TP_ATTRIBUTES_H_

#include <cstdint>
#include <optional>

#include "ir/tp_dialect.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

#define GET_ATTRDEF_CLASSES
#include "ir/tp_attributes.h.inc"

namespace tileproof::tp {

// Keeps the product of two tile sizes far from overflow.
inline constexpr int64_t kMaxTileSize = int64_t{1} << 30;

// Null if `op` has none.
LoweringConfigAttr GetLoweringConfig(mlir::Operation* op);
TranslationInfoAttr GetTranslationInfo(mlir::Operation* function);

// Emits an error on each op under `root` whose configuration does not fit it,
// such as two tile sizes on a matmul. MLIR's verifier cannot: it asks a dialect
// only about attributes whose names carry its prefix.
mlir::LogicalResult VerifyConfigurations(mlir::Operation* root);

}  // namespace tileproof::tp

#endif  // TILEPROOF_IR_TP_ATTRIBUTES_H_
