#include "transforms/decompose/generate.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/common/views.h"

namespace tileproof {

using ::mlir::ImplicitLocOpBuilder;
using ::mlir::Value;
using ::mlir::ValueRange;

Sizes SizesOf(ImplicitLocOpBuilder& builder, Value tensor) {
  return llvm::map_to_vector(
      WholeTile(builder, builder.getLoc(), tensor),
      [](const mlir::Range& range) { return range.size; });
}

Value EmptyTensor(ImplicitLocOpBuilder& builder, mlir::Type type,
                  const Sizes& sizes) {
  const auto tensor = llvm::cast<mlir::RankedTensorType>(type);
  llvm::SmallVector<Value> dynamic;
  for (auto [known, size] : llvm::zip_equal(tensor.getShape(), sizes)) {
    if (!mlir::ShapedType::isDynamic(known)) continue;
    dynamic.push_back(
        mlir::getValueOrCreateConstantIndexOp(builder, builder.getLoc(), size));
  }
  return builder.create<mlir::tensor::EmptyOp>(type, dynamic);
}

Value Generate(ImplicitLocOpBuilder& builder, mlir::Type type,
               const Sizes& sizes, ValueRange inputs,
               llvm::function_ref<Value(ValueRange, ValueRange)> element) {
  const mlir::AffineMap same = builder.getMultiDimIdentityMap(sizes.size());
  llvm::SmallVector<mlir::AffineMap> maps;
  for (mlir::Type input : inputs.getTypes()) {
    maps.push_back(llvm::isa<mlir::TensorType>(input) ? same
                                                      : same.getSliceMap(0, 0));
  }
  maps.push_back(same);
  auto body = [&](mlir::OpBuilder&, mlir::Location, ValueRange elements) {
    llvm::SmallVector<Value> index;
    for (size_t loop = 0; loop < sizes.size(); ++loop) {
      index.push_back(builder.create<mlir::linalg::IndexOp>(loop));
    }
    builder.create<mlir::linalg::YieldOp>(element(elements.drop_back(), index));
  };
  return builder
      .create<mlir::linalg::GenericOp>(
          type, inputs, EmptyTensor(builder, type, sizes), maps,
          llvm::SmallVector<mlir::utils::IteratorType>(
              sizes.size(), mlir::utils::IteratorType::parallel),
          body)
      .getResult(0);
}

}  // namespace tileproof
