// The steps of Open. Each returns why it cannot be taken, if so.

#ifndef TILEPROOF_VERIFY_IREE_PARTS_H_
#define TILEPROOF_VERIFY_IREE_PARTS_H_

#include <optional>
#include <set>
#include <string>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "verify/verdict.h"

namespace tileproof::iree {

using Obstacle = std::optional<Unknown>;
using Assumptions = std::set<std::string>;

template <typename Op>
llvm::SmallVector<Op> OpsIn(mlir::Operation* root) {
  llvm::SmallVector<Op> ops;
  root->walk([&](Op op) { ops.push_back(op); });
  return ops;
}

bool IsOverWorkgroups(mlir::scf::ForallOp loop);

// Makes dispatch tensors into memrefs, and drops tensors' address spaces.
void UsePlainTypes(mlir::Operation* root);

// Sets the function's type to that of its body.
void UpdateSignature(mlir::func::FuncOp function);

void OpenBufferViews(mlir::func::FuncOp source, mlir::func::FuncOp target);

// Leaves each function with its bindings and constants as its arguments.
Obstacle OpenInterface(mlir::func::FuncOp source, mlir::func::FuncOp target);

// Adds the workload to the arguments, and the loop over workgroups to the body.
Obstacle OpenGrid(mlir::func::FuncOp source, mlir::func::FuncOp target,
                  Assumptions& assumptions);

// Takes a workgroup as one thread that has memory of its own.
Obstacle OpenWorkgroups(mlir::func::FuncOp function, Assumptions& assumptions);

}  // namespace tileproof::iree

#endif  // TILEPROOF_VERIFY_IREE_PARTS_H_
