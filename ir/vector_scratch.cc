#include "ir/vector_scratch.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace tileproof {

bool IsScratchOfVectors(mlir::Value value) {
  namespace memref = mlir::memref;
  auto type = mlir::dyn_cast<mlir::MemRefType>(value.getType());
  auto vector =
      type ? mlir::dyn_cast<mlir::VectorType>(type.getElementType()) : nullptr;
  if (!vector || vector.isScalable() || vector.getRank() == 0 ||
      !type.hasStaticShape() || !type.getLayout().isIdentity() ||
      !llvm::all_of(
          value.getUsers(),
          llvm::IsaPred<memref::LoadOp, memref::StoreOp, memref::DeallocOp,
                        mlir::vector::TypeCastOp>)) {
    return false;
  }
  if (auto cast = value.getDefiningOp<mlir::vector::TypeCastOp>()) {
    return IsScratchOfVectors(cast.getMemref());
  }
  return mlir::isa_and_present<memref::AllocOp, memref::AllocaOp>(
      value.getDefiningOp());
}

mlir::MemRefType OfScalars(mlir::MemRefType type) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type.getElementType());
  if (!vector) return type;
  auto shape = llvm::to_vector(type.getShape());
  llvm::append_range(shape, vector.getShape());
  return mlir::MemRefType::get(shape, vector.getElementType());
}

}  // namespace tileproof
