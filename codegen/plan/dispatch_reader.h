// Reads a dispatch's offsets, sizes and loops into a tile program.

#ifndef TILEPROOF_CODEGEN_PLAN_DISPATCH_READER_H_
#define TILEPROOF_CODEGEN_PLAN_DISPATCH_READER_H_

#include <optional>

#include "absl/status/statusor.h"
#include "codegen/plan/evaluator.h"
#include "codegen/plan/tile_program.h"
#include "codegen/plan/view.h"
#include "ir/tp_ops.h"

namespace tileproof {

// `evaluator` knows the values from above. A dispatch on tensors writes
// `result`; one on memrefs has none.
//
// Loops that cut the output into tiles are moved outside those that do not, so
// that each sum stays in registers until it is complete. That keeps the order
// of each element's terms.
absl::StatusOr<TileProgram> ReadDispatch(tp::DispatchOp dispatch,
                                         Evaluator& evaluator,
                                         const std::optional<View>& result);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_DISPATCH_READER_H_
