// Reads index arithmetic as formulas, and tensors and memrefs as views.

#ifndef TILEPROOF_CODEGEN_PLAN_EVALUATOR_H_
#define TILEPROOF_CODEGEN_PLAN_EVALUATOR_H_

#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "codegen/plan/formula.h"
#include "codegen/plan/tile_program.h"
#include "codegen/plan/view.h"
#include "llvm/ADT/DenseMap.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace tileproof {

class Evaluator {
 public:
  // A float's formula is that of its bits.
  using Meaning = std::variant<Formula, View>;

  void Define(mlir::Value value, absl::StatusOr<Meaning> meaning);
  void DefineLoop(mlir::scf::ForOp op, const TileProgram::Loop& loop);
  // Defines the results of `op`, whose operands must have been defined. An op
  // that cannot be read is an error only for those who ask for its results.
  void Visit(mlir::Operation* op);

  absl::StatusOr<Meaning> Of(mlir::Value value) const;
  absl::StatusOr<View> ViewOf(mlir::Value value) const;
  absl::StatusOr<Formula> Number(mlir::OpFoldResult number) const;
  absl::StatusOr<std::vector<Formula>> Numbers(
      llvm::ArrayRef<mlir::OpFoldResult> numbers) const;
  absl::StatusOr<Slice> SliceOf(mlir::OffsetSizeAndStrideOpInterface op) const;
  const TileProgram::Loop& LoopOf(mlir::Operation* op) const {
    return loops_.at(op);
  }

 private:
  absl::StatusOr<Meaning> Read(mlir::OpResult result) const;
  absl::StatusOr<Formula> ReadNumber(mlir::OpResult result) const;
  absl::StatusOr<View> ReadView(mlir::OpResult result) const;
  absl::StatusOr<View> ReadFill(mlir::linalg::FillOp fill) const;
  absl::StatusOr<View> ReadPad(mlir::tensor::PadOp pad) const;

  llvm::DenseMap<mlir::Value, absl::StatusOr<Meaning>> meanings_;
  llvm::DenseMap<mlir::Operation*, TileProgram::Loop> loops_;
};

// `operands` are the dimensions, then the symbols.
Formula Evaluate(mlir::AffineExpr expr, unsigned dimensions,
                 llvm::ArrayRef<Formula> operands);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_EVALUATOR_H_
