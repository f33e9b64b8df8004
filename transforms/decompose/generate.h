// Builds a tensor element by element.

#ifndef TILEPROOF_TRANSFORMS_DECOMPOSE_GENERATE_H_
#define TILEPROOF_TRANSFORMS_DECOMPOSE_GENERATE_H_

#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace tileproof {

using Sizes = llvm::SmallVector<mlir::OpFoldResult>;

Sizes SizesOf(mlir::ImplicitLocOpBuilder& builder, mlir::Value tensor);

mlir::Value EmptyTensor(mlir::ImplicitLocOpBuilder& builder, mlir::Type type,
                        const Sizes& sizes);

// A linalg.generic of `type`. `element` gets the element of each input at the
// same index, or the input itself if it is a scalar, and then the index.
mlir::Value Generate(
    mlir::ImplicitLocOpBuilder& builder, mlir::Type type, const Sizes& sizes,
    mlir::ValueRange inputs,
    llvm::function_ref<mlir::Value(mlir::ValueRange, mlir::ValueRange)>
        element);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DECOMPOSE_GENERATE_H_
