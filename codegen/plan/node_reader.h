// Reads the linalg ops of a dispatch, from its last op back, into the nodes of
// a tile program.

#ifndef TILEPROOF_CODEGEN_PLAN_NODE_READER_H_
#define TILEPROOF_CODEGEN_PLAN_NODE_READER_H_

#include "absl/status/status.h"
#include "codegen/plan/evaluator.h"
#include "codegen/plan/loop_nests.h"
#include "codegen/plan/tile_program.h"
#include "codegen/plan/view.h"

namespace tileproof {

// Sets all of `program` but its grid and counters. Result `i` of `last` goes to
// `outputs[i]`. Its dimensions are the loops of `last`, and then any that only
// an earlier op reduces.
absl::Status ReadNodes(const Update& last, llvm::ArrayRef<View> outputs,
                       const Evaluator& evaluator, TileProgram& program);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_NODE_READER_H_
