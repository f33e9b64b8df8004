// A region that runs once for each point of a box, as that of tensor.generate.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_POINT_BODY_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_POINT_BODY_H_

#include "verify/replay/ops/compiler.h"

namespace tileproof::replay {

// Finds whether `run` is defined at each point from `from` up to `to`. Surveys
// the dimensions that it can, and visits the rest.
void CheckPoints(Machine& machine, IndexSpan from, IndexSpan to,
                 llvm::function_ref<void(IndexSpan)> run);

class PointBody {
 public:
  // `block` takes the point's indices, and yields an element.
  static PointBody OfIndices(Compiler& compiler, mlir::Block& block);

  void Check(Frame& frame, IndexSpan from, IndexSpan to) const;
  // Only elements that have been checked may be read.
  const Shaped* Tabulate(Frame& frame, IndexSpan sizes) const;

 private:
  explicit PointBody(const Body* body) : body_(body) {}

  const Body* body_;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_POINT_BODY_H_
