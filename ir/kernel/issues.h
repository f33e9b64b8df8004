// Which of a thread's registers go into each machine instruction of an access
// or a tpk.mma. The lowering emits these lists as they are, and verify/kernel
// proves them right.

#ifndef TILEPROOF_IR_KERNEL_ISSUES_H_
#define TILEPROOF_IR_KERNEL_ISSUES_H_

#include <cstdint>
#include <vector>

#include "ir/kernel/target.h"
#include "ir/kernel/tpk_ops.h"

namespace tileproof::tpk {

// Numbers of registers, as a tile's layout counts them.
using RegisterList = llvm::SmallVector<int, 8>;

// The element that each register holds in thread 0. `tile` must have a layout.
std::vector<Coordinates> RegisterPositions(mlir::Value tile);

// The registers of `tile`, in groups of `size` that follow each other along
// `dim`, ordered by the position of their first.
std::vector<RegisterList> RegisterGroups(mlir::Value tile, int dim,
                                         int64_t size);

struct AccessWidth {
  int dim = 0;
  int64_t elements = 1;
};

// The most neighbours along one dimension that lie in one thread, have one mask
// value, and are consecutive and naturally aligned in memory. It relies on the
// facts that `access` declares, and is one element without them.
AccessWidth WidthOf(AccessOpInterface access, const Target& target);

// Each list moves as one vector, at the address and under the mask of its
// first.
std::vector<RegisterList> IssuesOf(AccessOpInterface access,
                                   const Target& target);

// The matrix loads of a tpk.shared_load that crosses lanes. Each list of
// IssuesOf is then one row in each lane, and fills one list of the result.
struct MatrixLoads {
  bool transposes = false;
  std::vector<RegisterList> results;
};

// Empty if the layouts are not those of matrix loads.
MatrixLoads MatrixLoadsOf(SharedLoadOp load, const Target& target);

// The load that `store` takes over, if the two become asynchronous copies.
// Otherwise null, and the store lands at once.
BufferLoadOp CopiedLoad(SharedStoreOp store, const Target& target);

// Each list is in the order of the instruction's own registers.
struct MmaIssue {
  RegisterList lhs;
  RegisterList rhs;
  RegisterList accumulator;
};

// Null if `target` has none for the inputs' type.
const MatrixInstruction* InstructionOf(MmaOp mma, const Target& target);

// Empty if the operands' registers do not fill whole instructions.
std::vector<MmaIssue> IssuesOf(MmaOp mma, const MatrixInstruction& instruction);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_IR_KERNEL_ISSUES_H_
