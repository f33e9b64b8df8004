#include "ir/sparse_constant.h"

#include <cstdint>

#include "mlir/IR/BuiltinAttributes.h"

namespace tileproof {
namespace {

// Reading an element searches those that are listed.
constexpr int64_t kMostElements = 1 << 20;
constexpr int64_t kMostSearchSteps = 1 << 26;

}  // namespace

mlir::Attribute WrittenOut(mlir::Attribute attribute) {
  auto sparse = mlir::dyn_cast<mlir::SparseElementsAttr>(attribute);
  if (!sparse || !sparse.getElementType().isIntOrIndexOrFloat() ||
      sparse.getNumElements() > kMostElements ||
      sparse.getNumElements() * sparse.getIndices().getType().getDimSize(0) >
          kMostSearchSteps) {
    return attribute;
  }
  return mlir::DenseElementsAttr::get(
      sparse.getType(), llvm::to_vector(sparse.getValues<mlir::Attribute>()));
}

}  // namespace tileproof
