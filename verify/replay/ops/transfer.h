// Moves a vector to or from a box of a tensor or memref.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_TRANSFER_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_TRANSFER_H_

#include <functional>
#include <optional>

#include "verify/replay/ops/compiler.h"

namespace tileproof::replay {

struct Transfer {
  using Start = std::function<Indices(Frame&)>;

  // The vector lies along the last dimensions, and must be in bounds.
  static Transfer Contiguous(Compiler& compiler, mlir::Value base,
                             mlir::VectorType type, Start start);

  Slot base = 0;
  Start start;
  Indices shape;  // Of the vector.
  // For each dimension of the vector: the base's that it lies along, or -1 if
  // it is broadcast, and whether it is promised to be in bounds.
  llvm::SmallVector<int> along;
  llvm::SmallVector<bool> in_bounds;
  // Has the dimensions that are not broadcast, in the base's order.
  std::optional<Slot> mask;
  // What lanes that are not read get: a scalar, or else those of a vector.
  std::optional<Slot> padding;
  std::optional<Slot> pass_through;
};

void EmitTransferRead(Compiler& compiler, Transfer transfer,
                      mlir::Value result);
// `result` is the new tensor, or null for a memref.
void EmitTransferWrite(Compiler& compiler, Transfer transfer,
                       mlir::Value vector, mlir::Value result = {});

// Whether a lane of a mask that guards an access is set.
bool IsActive(Frame& frame, const Shaped& mask, IndexSpan lane);

// The mask of the vector.mask that holds `op`, if one does.
std::optional<Slot> MaskOf(Compiler& compiler, mlir::Operation* op);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_TRANSFER_H_
