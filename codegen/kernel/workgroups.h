// Gives each workgroup that is launched its tiles of the dispatch's grid.

#ifndef TILEPROOF_CODEGEN_KERNEL_WORKGROUPS_H_
#define TILEPROOF_CODEGEN_KERNEL_WORKGROUPS_H_

#include "codegen/kernel/block_builder.h"

namespace tileproof {

// Sets the kernel's workgroup counts, and binds the program's ids. Where a
// count may pass the target's limit, a kernel with wide indices adds a loop to
// the program, and any other a condition.
void AssignWorkgroups(BlockBuilder& builder);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_WORKGROUPS_H_
