// Reads a dispatch's offsets, sizes, loops and ops into a tile program.

#ifndef TILEPROOF_CODEGEN_PLAN_DISPATCH_READER_H_
#define TILEPROOF_CODEGEN_PLAN_DISPATCH_READER_H_

#include "absl/status/statusor.h"
#include "codegen/plan/evaluator.h"
#include "codegen/plan/tile_program.h"
#include "codegen/plan/view.h"
#include "ir/tp_ops.h"

namespace tileproof {

// `evaluator` knows the values from above. A dispatch on tensors writes
// `results`; one on memrefs has none.
absl::StatusOr<TileProgram> ReadDispatch(tp::DispatchOp dispatch,
                                         Evaluator& evaluator,
                                         llvm::ArrayRef<View> results);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_DISPATCH_READER_H_
