// The loop of a contraction's kernel that sums products over K.

#ifndef TILEPROOF_CODEGEN_KERNEL_MAIN_LOOP_H_
#define TILEPROOF_CODEGEN_KERNEL_MAIN_LOOP_H_

#include "codegen/kernel/block_builder.h"
#include "ir/kernel/target.h"
#include "mlir/IR/Value.h"

namespace tileproof {

// Chooses `builder.block`, which may add loops to its program and swap M with
// N. Returns the layouts of the product of one slice of the block along K.
tpk::MmaLayouts ChooseContractionBlock(
    BlockBuilder& builder, const tpk::MatrixInstruction& instruction);

// Returns `sums`, an M x N tile, plus the products of all the iterations of the
// program's reduction loops. Places past the output's edge hold any value.
mlir::Value BuildMainLoop(BlockBuilder& builder, const tpk::MmaLayouts& mma,
                          mlir::Value sums);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_MAIN_LOOP_H_
