// The layouts that memref types declare.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_MEMREF_OPS_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_MEMREF_OPS_H_

#include "mlir/IR/BuiltinTypes.h"
#include "verify/replay/machine/layout.h"

namespace tileproof::replay {

// A layout of `sizes` that `type` admits. Where it leaves a choice, the offset
// is `offset` and the elements of a dimension lie `gap` further apart than they
// must, in row-major order or else in column-major order.
Layout ChooseLayout(mlir::MemRefType type, IndexSpan sizes, int64_t offset = 0,
                    int64_t gap = 0, bool column_major = false);

// Whether `type` admits `layout`, as far as any address depends on it.
bool Admits(mlir::MemRefType type, const Layout& layout);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_MEMREF_OPS_H_
