#include "ir/input/foreign_ops.h"

#include "ir/input/first_error.h"

namespace tileproof {
namespace {

mlir::Operation* FindIn(auto& scope) {
  mlir::Operation* found = nullptr;
  scope.template walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (op->getDialect() != nullptr) return mlir::WalkResult::advance();
    found = op;
    return mlir::WalkResult::interrupt();
  });
  return found;
}

}  // namespace

mlir::Operation* FindForeignOp(mlir::Block& block) { return FindIn(block); }

absl::Status RefuseForeignOps(mlir::Operation* root) {
  mlir::Operation* op = FindIn(*root);
  if (op == nullptr) return absl::OkStatus();
  const FirstError error(*op->getContext(), "<input>");
  op->emitOpError("is of a dialect that is not known");
  return error.status();
}

}  // namespace tileproof
