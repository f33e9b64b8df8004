// The rewrites that take linalg to tp.dispatch.

#ifndef TILEPROOF_TRANSFORMS_REWRITES_H_
#define TILEPROOF_TRANSFORMS_REWRITES_H_

#include <variant>

#include "absl/types/span.h"
#include "ir/kernel/target.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/MLIRContext.h"

namespace tileproof {

struct Rewrite {
  const char* name;  // Its flag in tileproof-opt, such as "tp-distribute".
  const char* summary;
  // Emits an error if it fails, and may then leave the function half rewritten.
  // The function's configurations have been verified.
  std::variant<mlir::LogicalResult (*)(mlir::func::FuncOp),
               mlir::LogicalResult (*)(mlir::func::FuncOp, const tpk::Target&)>
      run;
  // Whether running it on `function` would reorder a reduction. Null for never.
  bool (*reorders_reductions)(mlir::func::FuncOp function) = nullptr;
  // Whether it may sum products as a matrix instruction does.
  bool regroups_products = false;
};

// In the order in which the compiler runs them.
absl::Span<const Rewrite> Rewrites();

// The one of them after which a function has no op that the back end cannot
// read the shapes of.
Rewrite Decomposition();

// Those that it runs later, on kernel IR.
absl::Span<const Rewrite> KernelRewrites();

// Gives `context` the dialects and interfaces that the rewrites use.
void PrepareForRewrites(mlir::MLIRContext& context);

// Verifies the configurations under `scope`, runs `rewrite` on each function
// there, and verifies the result.
mlir::LogicalResult Apply(const Rewrite& rewrite, mlir::Operation* scope,
                          const tpk::Target& target = tpk::DefaultTarget());

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_REWRITES_H_
