#include "codegen/plan/constant_bytes.h"

#include "codegen/op_error.h"
#include "codegen/plan/signature.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "support/status_macros.h"

namespace tileproof {

absl::StatusOr<std::string> ConstantBytes(mlir::Operation* op,
                                          mlir::Attribute value) {
  std::string bytes;
  auto dense = llvm::dyn_cast_or_null<mlir::DenseIntOrFPElementsAttr>(value);
  if (dense && dense.getElementType().isInteger(1)) {
    llvm::append_range(bytes, dense.getValues<bool>());
  } else if (dense) {
    // A splat holds one element.
    for (int64_t i = dense.isSplat() ? dense.size() : 1; i > 0; --i) {
      bytes.append(dense.getRawData().begin(), dense.getRawData().end());
    }
  } else if (auto resource =
                 llvm::dyn_cast_or_null<mlir::DenseResourceElementsAttr>(
                     value)) {
    bytes.assign(resource.getData().begin(), resource.getData().end());
  }
  auto type = llvm::cast<mlir::ShapedType>(op->getResult(0).getType());
  TP_ASSIGN_OR_RETURN(const ElementType element, ElementTypeOf(type, op));
  if (std::ssize(bytes) == type.getNumElements() * ByteWidth(element)) {
    return bytes;
  }
  return OpError(op,
                 "needs all its elements in the file, written out or as a "
                 "resource");
}

}  // namespace tileproof
