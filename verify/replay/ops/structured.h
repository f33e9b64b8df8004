// Any linalg structured op, read through its indexing maps and its body.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_STRUCTURED_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_STRUCTURED_H_

#include <optional>
#include <vector>

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "verify/replay/machine/loop.h"
#include "verify/replay/ops/affine_map.h"
#include "verify/replay/ops/compiler.h"

namespace tileproof::replay {

struct StructuredOperand {
  // The operand's addresses as a layout over the loops, if its map is linear.
  std::optional<Layout> OverLoops(const Layout& layout, IndexSpan ranges) const;
  Scalar Element(Machine& machine, mlir::Operation* op, Register value,
                 IndexSpan point) const;

  Slot slot = 0;
  bool is_shaped = false;
  bool is_read = false;  // The body uses its element.
  bool steers = false;
  Expressions map;
  // For each dimension, the loop that alone indexes it, or -1.
  llvm::SmallVector<int, 4> loops;
};

struct Structured {
  llvm::ArrayRef<StructuredOperand> outputs() const {
    return llvm::ArrayRef(operands).drop_front(inputs);
  }
  // Sets the body's arguments that stand for linalg.index.
  void SetIndices(Frame& frame, IndexSpan point) const;

  mlir::Operation* op = nullptr;
  int loop_count = 0;
  llvm::SmallVector<int> parallel_loops;
  size_t inputs = 0;
  std::vector<StructuredOperand> operands;
  // Takes an element of each operand, and then the loops of `index_loops`.
  const Body* body = nullptr;
  llvm::SmallVector<int> index_loops;
  // Set if the body is `out + in0 * in1` in this type, without any flag.
  std::optional<ElementType> multiply_add;
  // The op as scalar loops, for where an element cannot be computed by itself.
  LoopNest nest;
};

void CompileStructured(Compiler& compiler, mlir::linalg::LinalgOp op);

// The lazy results of an op on tensors whose outputs each have a loop of their
// own for each dimension, or a single element along it.
Registers LazyResults(Frame& frame, const Structured& op, Registers operands,
                      IndexSpan ranges);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_STRUCTURED_H_
