// Stand-ins for IREE's dialects: enough of them to read its dumps. Their other
// attributes and types are kept as text, and mean nothing.

#ifndef TILEPROOF_IR_IREE_DIALECTS_H_
#define TILEPROOF_IR_IREE_DIALECTS_H_

#include "mlir/IR/Attributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/Operation.h"

namespace tileproof::iree {

void RegisterDialects(mlir::DialectRegistry& registry);
// Loads those whose ops the validator builds.
void LoadDialects(mlir::MLIRContext& context);

// Whether `root` holds an op of these dialects.
bool UsesIree(mlir::Operation* root);

struct DispatchTensorStorage;

// !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x?xf32>>: memory that a
// dispatch loads tensors from, or stores them to.
class DispatchTensorType
    : public mlir::Type::TypeBase<DispatchTensorType, mlir::Type,
                                  DispatchTensorStorage> {
 public:
  using Base::Base;
  static constexpr llvm::StringLiteral name =  // NOLINT: MLIR's spelling.
      "iree_tensor_ext.dispatch.tensor";

  llvm::StringRef access() const;  // "readonly", "writeonly" or "readwrite".
  mlir::RankedTensorType tensor() const;
};

// A ranked type itself, or a dispatch tensor's tensor. Otherwise null.
mlir::ShapedType ShapedTypeOf(mlir::Type type);

bool IsBufferView(mlir::Type type);  // !hal.buffer_view
bool IsBinding(mlir::Type type);     // !stream.binding

// #iree_codegen.workgroup_mapping<x>, and its kin for the other axes.
bool IsWorkgroupMapping(mlir::Attribute attribute);

}  // namespace tileproof::iree

#endif  // TILEPROOF_IR_IREE_DIALECTS_H_
