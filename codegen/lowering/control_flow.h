// Lowers scf.for and scf.if.

#ifndef TILEPROOF_CODEGEN_LOWERING_CONTROL_FLOW_H_
#define TILEPROOF_CODEGEN_LOWERING_CONTROL_FLOW_H_

#include "absl/status/status.h"
#include "codegen/lowering/thread.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace tileproof::lowering {

// Lowers the ops of a block, but for its terminator.
using LowerBlock = llvm::function_ref<absl::Status(mlir::Block&)>;

absl::Status LowerLoop(Thread& thread, mlir::scf::ForOp loop,
                       LowerBlock lower_block);
absl::Status LowerBranch(Thread& thread, mlir::scf::IfOp branch,
                         LowerBlock lower_block);

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_CONTROL_FLOW_H_
