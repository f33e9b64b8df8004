// A stand-in for IREE's `util` dialect, under which util.func, util.call and
// util.return are other spellings of func's ops.

#ifndef TILEPROOF_IR_INPUT_UTIL_DIALECT_H_
#define TILEPROOF_IR_INPUT_UTIL_DIALECT_H_

#include <optional>

#include "mlir/IR/Block.h"
#include "mlir/IR/Dialect.h"

namespace tileproof {

// It has no ops of its own: their custom form parses straight into func's.
class UtilDialect : public mlir::Dialect {
 public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UtilDialect)

  explicit UtilDialect(mlir::MLIRContext* context);
  static constexpr llvm::StringLiteral getDialectNamespace() { return "util"; }
  std::optional<ParseOpHook> getParseOperationHook(
      llvm::StringRef name) const override;
};

// The generic form has no parser to hook into, so it is converted afterwards.
void ConvertGenericUtilOps(mlir::Block& block);

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_UTIL_DIALECT_H_
