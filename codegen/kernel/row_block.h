// Chooses the block, and its layout, of a kernel that uses no matrix
// instruction.

#ifndef TILEPROOF_CODEGEN_KERNEL_ROW_BLOCK_H_
#define TILEPROOF_CODEGEN_KERNEL_ROW_BLOCK_H_

#include "codegen/kernel/block_builder.h"
#include "ir/kernel/layout.h"

namespace tileproof {

// The rows of a tile are the block's side M. Its columns are one of:
// - side K, if lanes share the terms of each reduction. No reduction crosses
//   subgroups, so none needs shared memory.
// - side N, the dimension along which an input is contiguous and the output is
//   not. A thread then holds a small square, and both are moved in wide runs.
// - an empty side N. Each thread then reduces its own elements, in order.
struct RowBlock {
  TileProgram::Role columns;
  tpk::Layout layout;
};

// Sets `builder.block`, and adds the loops over blocks to its program.
RowBlock ChooseRowBlock(BlockBuilder& builder);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_ROW_BLOCK_H_
