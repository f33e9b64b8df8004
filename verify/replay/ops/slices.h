// Slices and reshapes, as tensors and memrefs share them.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_SLICES_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_SLICES_H_

#include <optional>

#include "llvm/ADT/SmallBitVector.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "verify/replay/ops/compiler.h"

namespace tileproof::replay {

class Slice {
 public:
  Slice(Compiler& compiler, mlir::OffsetSizeAndStrideOpInterface op,
        llvm::SmallBitVector dropped);

  // The part of `whole` that the op names. None if it is out of bounds, which
  // an empty slice never is.
  std::optional<Layout> Of(Frame& frame, const Layout& whole) const;

 private:
  Slots offsets_;
  Slots sizes_;
  Slots strides_;
  llvm::SmallBitVector dropped_;
};

// Whether `use` certainly reads every element, whenever `block` runs.
Footprint::Kind KindOfRead(mlir::OpOperand& use, mlir::Block* block);

// Rules for ops that the tensor and memref dialects both have.
void CompileDim(Compiler& compiler, mlir::Operation* op);
void CompileRank(Compiler& compiler, mlir::Operation* op);
void CompileElementRead(Compiler& compiler, mlir::Operation* op);
void CompileReshape(Compiler& compiler, mlir::Operation* op);
using Groups = llvm::SmallVector<llvm::SmallVector<int64_t, 2>, 4>;
void CompileExpand(Compiler& compiler, mlir::Operation* op,
                   const Groups& groups, mlir::ValueRange dynamic_sizes,
                   IndexSpan static_sizes);
void CompileCollapse(Compiler& compiler, mlir::Operation* op,
                     const Groups& groups);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_SLICES_H_
