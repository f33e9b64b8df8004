// The elements of memrefs, which are scalars or vectors. A memref's layout
// counts its elements, and its buffer counts scalars: the vector<4xf32> at
// address 2 is the buffer's scalars 8 to 11.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_MEMREF_ELEMENTS_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_MEMREF_ELEMENTS_H_

#include <functional>

#include "verify/replay/ops/compiler.h"

namespace tileproof::replay {

// Null unless `type` is a memref of vectors.
mlir::VectorType VectorElementOf(mlir::Type type);

// Whether the op's rule is right for memrefs of vectors too.
bool TakesMemrefsOfVectors(mlir::Operation* op);

// The layout of the scalars, with the dimensions of `vector` last, if there is
// one. Empty if the machine gives up.
Layout OverScalars(Frame& frame, const Layout& layout, mlir::VectorType vector);
const Shaped& OverScalars(Frame& frame, const Shaped* memref,
                          mlir::VectorType vector);

using IndexOf = std::function<Indices(Frame&)>;
IndexOf IndexIn(Compiler& compiler, mlir::ValueRange indices);

void EmitLoad(Compiler& compiler, mlir::Value memref, IndexOf index,
              mlir::Value result);
void EmitStore(Compiler& compiler, mlir::Value memref, IndexOf index,
               mlir::Value value);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_MEMREF_ELEMENTS_H_
