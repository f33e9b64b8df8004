#include "verify/semantics/vector_elements.h"

#include <bit>

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "support/status_macros.h"
#include "verify/semantics/types.h"

namespace tileproof::prover {
namespace {

namespace memref = mlir::memref;

// Null unless the type is a memref of fixed vectors with lanes.
mlir::VectorType VectorsOf(mlir::Type type) {
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  auto vector = memref
                    ? mlir::dyn_cast<mlir::VectorType>(memref.getElementType())
                    : nullptr;
  return vector && !vector.isScalable() && vector.getRank() > 0 ? vector
                                                                : nullptr;
}

// Rows of a vector are padded to a power of two, and its i1 lanes are packed.
bool LiesLikeScalars(mlir::MemRefType vectors) {
  const mlir::VectorType vector = VectorsOf(vectors);
  const mlir::Type lane = vector.getElementType();
  const bool is_one_row = vectors.getRank() == 0 && vector.getRank() == 1;
  return CheckSupported(lane).ok() && SortOf(lane).width >= 8 &&
         std::has_single_bit(SortOf(lane).width) &&
         (is_one_row ||
          std::has_single_bit<uint64_t>(vector.getShape().back()));
}

bool IgnoresPadding(mlir::Operation* op) {
  if (auto cast = mlir::dyn_cast<mlir::vector::TypeCastOp>(op)) {
    const mlir::MemRefType from = cast.getMemRefType(), to = cast.getType();
    return from.getLayout().isIdentity() &&
           ((VectorsOf(from) && VectorsOf(to)) ||
            LiesLikeScalars(VectorsOf(from) ? from : to));
  }
  if (mlir::isa<memref::AllocOp, memref::AllocaOp>(op)) {
    return mlir::cast<mlir::MemRefType>(op->getResult(0).getType())
        .getLayout()
        .isIdentity();
  }
  return mlir::isa<memref::DeallocOp, memref::LoadOp, memref::StoreOp,
                   memref::SubViewOp, mlir::affine::AffineLoadOp,
                   mlir::affine::AffineStoreOp, mlir::func::CallOp>(op);
}

}  // namespace

mlir::Type AsScalars(mlir::Type type) {
  const mlir::VectorType vector = VectorsOf(type);
  if (!vector) return type;
  auto shape = llvm::to_vector(mlir::cast<mlir::MemRefType>(type).getShape());
  llvm::append_range(shape, vector.getShape());
  return mlir::MemRefType::get(shape, vector.getElementType());
}

absl::Status CheckTypes(mlir::Operation* op) {
  for (mlir::Type type : op->getOperandTypes()) {
    if (VectorsOf(type) && !IgnoresPadding(op)) return CheckSupported(type);
  }
  for (mlir::Type type : op->getResultTypes()) {
    TP_RETURN_IF_ERROR(CheckSupported(
        VectorsOf(type) && IgnoresPadding(op) ? AsScalars(type) : type));
  }
  return absl::OkStatus();
}

}  // namespace tileproof::prover
