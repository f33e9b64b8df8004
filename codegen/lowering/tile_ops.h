// Lowers the ops in which threads work together, or touch memory.

#ifndef TILEPROOF_CODEGEN_LOWERING_TILE_OPS_H_
#define TILEPROOF_CODEGEN_LOWERING_TILE_OPS_H_

#include "absl/status/status.h"
#include "codegen/lowering/thread.h"
#include "ir/kernel/tpk_ops.h"

namespace tileproof::lowering {

absl::Status LowerAccess(Thread& thread, tpk::AccessOpInterface access);
void LowerBarrier(Thread& thread, tpk::BarrierOp barrier);
void LowerReduce(Thread& thread, tpk::ReduceOp reduce);
absl::Status LowerMma(Thread& thread, tpk::MmaOp mma);

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_TILE_OPS_H_
