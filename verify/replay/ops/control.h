// What the loops and branches of the scf and affine dialects share.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_CONTROL_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_CONTROL_H_

#include <functional>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "verify/replay/machine/loop.h"
#include "verify/replay/ops/compiler.h"
#include "verify/replay/ops/elementwise.h"

namespace tileproof::replay {

using RangesOf = std::function<LoopRanges(Frame&)>;

// A sequential loop. Its block takes the variable and then the carried values.
void EmitFor(Compiler& compiler, mlir::Operation* op, mlir::ValueRange initial,
             RangesOf ranges);

// A parallel loop whose results combine one value from each iteration. `body`
// takes the variables and the values so far, and gives the next ones.
void EmitParallel(Compiler& compiler, mlir::Operation* op, const Body* body,
                  std::function<Registers(Frame&)> initial, RangesOf ranges);

// Runs the region of `op` whose number `choose` gives.
void EmitBranch(Compiler& compiler, mlir::Operation* op,
                std::function<size_t(Frame&)> choose);

// Null for `assign`.
Kernel AtomicKernel(mlir::arith::AtomicRMWKind kind, const ElementType& type);

// Notes that a reduction's order is open, and if it `rounds`, its result too.
void NoteUnordered(Compiler& compiler, bool rounds);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_CONTROL_H_
