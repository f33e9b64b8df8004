// The body of a kernel that uses no matrix instruction: elementwise ops, and
// reductions along rows.

#ifndef TILEPROOF_CODEGEN_KERNEL_ROW_KERNEL_H_
#define TILEPROOF_CODEGEN_KERNEL_ROW_KERNEL_H_

#include "codegen/kernel/block_builder.h"

namespace tileproof {

void BuildRowKernel(BlockBuilder& builder);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_ROW_KERNEL_H_
