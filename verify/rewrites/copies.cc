#include <vector>

#include "absl/strings/str_cat.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "verify/rewrites/checkers.h"

namespace tileproof::prover {
namespace {

namespace tensor = mlir::tensor;

// Whether it puts back a slice that was updated where it lay.
bool WritesBackInPlace(tensor::InsertSliceOp insertion) {
  auto update =
      insertion.getSource().getDefiningOp<mlir::DestinationStyleOpInterface>();
  if (!update) return false;
  auto slice =
      update
          .getTiedOpOperand(mlir::cast<mlir::OpResult>(insertion.getSource()))
          ->get()
          .getDefiningOp<tensor::ExtractSliceOp>();
  return slice && slice.getSource() == insertion.getDest() &&
         slice.isSameAs(insertion, mlir::isEqualConstantIntOrValue);
}

bool MakesData(mlir::Operation* op) {
  if (auto insertion = mlir::dyn_cast<tensor::InsertSliceOp>(op)) {
    return !WritesBackInPlace(insertion);
  }
  if (mlir::isa<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp,
                tensor::ExtractSliceOp>(op)) {
    return false;
  }
  return mlir::hasEffect<mlir::MemoryEffects::Allocate>(op) ||
         mlir::hasEffect<mlir::MemoryEffects::Write>(op) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::TensorType>);
}

// Of the whole module, as the function may call others.
std::vector<mlir::Operation*> DataMakers(mlir::Operation* function) {
  std::vector<mlir::Operation*> makers;
  function->getParentOp()->walk([&](mlir::Operation* op) {
    if (MakesData(op)) makers.push_back(op);
  });
  return makers;
}

}  // namespace

Objection AddsNoCopy(Proof& proof) {
  const std::vector<mlir::Operation*> before =
      DataMakers(proof.source().function);
  const std::vector<mlir::Operation*> after =
      DataMakers(proof.target().function);
  if (after.size() <= before.size()) return std::nullopt;
  const auto same_op = [](mlir::Operation* a, mlir::Operation* b) {
    return a->getName() == b->getName();
  };
  return Broken(
      *std::ranges::mismatch(before, after, same_op).in2,
      absl::StrCat("a copy was added: ", after.size(),
                   " ops allocate or write data, where the source has ",
                   before.size()));
}

}  // namespace tileproof::prover
