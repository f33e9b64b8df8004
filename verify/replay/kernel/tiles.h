// The ops of a kernel that only compute, on concrete tiles.

#ifndef TILEPROOF_VERIFY_REPLAY_KERNEL_TILES_H_
#define TILEPROOF_VERIFY_REPLAY_KERNEL_TILES_H_

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "mlir/IR/OwningOpRef.h"
#include "verify/replay/machine/layout.h"
#include "verify/replay/machine/machine.h"
#include "verify/replay/ops/program.h"

namespace tileproof::replay {

using Tile = std::vector<Scalar>;  // Row-major; one element for a scalar.

// Whether `target` cannot be `source`, in any order of summation. Neither the
// sign of zero nor NaN counts.
bool DiffersBeyondRounding(const ElementType& type, Scalar source,
                           Scalar target);

class TileOps {
 public:
  explicit TileOps(Machine& machine) : machine_(machine) {}

  // Stops the machine on an op that it does not know.
  Tile Compute(mlir::Operation* op, llvm::ArrayRef<const Tile*> operands);

 private:
  // An elementwise op as a function of scalars, so that it means here what it
  // means in any program.
  struct ScalarFunction {
    mlir::OwningOpRef<mlir::func::FuncOp> function;
    Program program;
  };
  const Program& ProgramOf(mlir::Operation* op);

  Tile Map(mlir::Operation* op, llvm::ArrayRef<const Tile*> operands);
  Tile Reduce(mlir::Operation* op, const Tile& source);
  Tile Multiply(mlir::Operation* op, const Tile& lhs, const Tile& rhs,
                Tile sums);

  Machine& machine_;
  std::map<mlir::Operation*, ScalarFunction> functions_;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_KERNEL_TILES_H_
