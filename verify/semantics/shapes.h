// The slices and reshapes that tensor and memref ops spell alike, with the
// conditions under which they are defined.

#ifndef TILEPROOF_VERIFY_SEMANTICS_SHAPES_H_
#define TILEPROOF_VERIFY_SEMANTICS_SHAPES_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "llvm/ADT/SmallBitVector.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "verify/semantics/executor.h"
#include "verify/semantics/window.h"

namespace tileproof::prover {

// For a slice that is not empty.
Term LiesWithin(Graph& graph, const Slice& slice, TermSpan base_shape);

// An empty slice may lie anywhere; any other must lie within `base_shape`.
Slice SliceOf(Executor& executor, mlir::OffsetSizeAndStrideOpInterface op,
              const llvm::SmallBitVector& dropped, TermSpan base_shape);

// For a window that is written through.
absl::Status VouchDistinct(Executor& executor, const Window& window);

// The window into `base_shape` that an insertion of `part` writes.
absl::StatusOr<Window> InsertionWindow(Executor& executor,
                                       mlir::OffsetSizeAndStrideOpInterface op,
                                       mlir::Value part, TermSpan base_shape);

Groups GroupsOf(llvm::ArrayRef<mlir::ReassociationIndices> reassociation);

// Of tensor.expand_shape or memref.expand_shape.
Window ExpansionWindow(Executor& executor, TermSpan base_shape,
                       const Groups& groups, TermSpan shape);

// The shape of a new tensor or memref of this type.
Terms NewShape(Executor& executor, mlir::ShapedType type,
               mlir::ValueRange dynamic_sizes);

// The same, as an array of poison.
Term Uninitialised(Executor& executor, mlir::ShapedType type,
                   mlir::ValueRange dynamic_sizes);

// An array of static shape, from its elements in row-major order.
Term ArrayOfValues(Executor& executor, mlir::ShapedType type,
                   mlir::ValueRange values);

// That the shape is as the type says, where the type is static.
void RequireShape(Executor& executor, TermSpan shape, mlir::Type type);

void RequireInBounds(Executor& executor, TermSpan index, TermSpan shape);

// sizes[which].
Term Pick(TermSpan sizes, Term which);

// The result of tensor.dim or memref.dim.
Term SizeAlong(Executor& executor, mlir::Value shaped, mlir::Value dimension);

// The part at these offsets of the leading dimensions, with these trailing
// sizes.
Window PartAt(Graph& graph, TermSpan base_shape, Terms offsets, TermSpan shape);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_SHAPES_H_
