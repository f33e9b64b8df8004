// Constants whose elements lie apart from the op: dense_resource<name>.

#ifndef TILEPROOF_IR_INPUT_RESOURCES_H_
#define TILEPROOF_IR_INPUT_RESOURCES_H_

#include <memory>

#include "mlir/IR/Block.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/DialectResourceBlobManager.h"

namespace tileproof {

// The name that --mlir-elide-elementsattrs-if-larger gives to every constant
// that it drops, so two of them need not be equal.
inline constexpr llvm::StringLiteral kElided = "__elided__";

// A constant whose elements are not known. One name gives one resource.
mlir::DenseResourceElementsAttr OpaqueConstant(mlir::ShapedType type,
                                               llvm::StringRef name);

// Makes ResourceScope work in the contexts that use `registry`.
void RegisterResourceNames(mlir::DialectRegistry& registry);

// MLIR renames a resource whose name the context has seen, which would part a
// source's constants from its target's. What is parsed into `block` while this
// lives keeps its names, unless the name already stands for other data.
class ResourceScope {
 public:
  ResourceScope(mlir::MLIRContext& context, mlir::Block& block);
  ResourceScope(const ResourceScope&) = delete;
  ~ResourceScope();

 private:
  mlir::MLIRContext& context_;
  mlir::Block& block_;
  std::shared_ptr<mlir::DialectResourceBlobManager> parsed_;
};

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_RESOURCES_H_
