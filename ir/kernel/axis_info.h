// Finds the contiguity, divisibility and constancy of a kernel's values.

#ifndef TILEPROOF_IR_KERNEL_AXIS_INFO_H_
#define TILEPROOF_IR_KERNEL_AXIS_INFO_H_

#include <cstdint>

#include "ir/kernel/axis_rules.h"
#include "ir/kernel/tpk_ops.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace tileproof::tpk {

// One Axis per dimension of a tile; a scalar counts as a tile of one element.
// Only i32 and i64 values have contiguity or divisibility.
using AxisInfo = llvm::SmallVector<Axis<int64_t>, 2>;

// A forward dataflow analysis. Its facts hold on every run of the kernel that
// meets the `tpk.multiple_of` of its arguments.
class AxisAnalysis {
 public:
  explicit AxisAnalysis(mlir::func::FuncOp kernel);

  AxisInfo Of(mlir::Value value) const;
  FactsAttr Of(AccessOpInterface access) const;

 private:
  void Visit(mlir::Block& block);
  void Visit(mlir::scf::IfOp branch);
  void Visit(mlir::scf::ForOp loop);
  AxisInfo Transfer(mlir::Operation* op) const;
  AxisInfo TransferElementwise(mlir::Operation* op) const;

  llvm::DenseMap<mlir::Value, AxisInfo> known_;
};

// Writes the analysis's facts on every access.
void DeclareFacts(mlir::func::FuncOp kernel);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_IR_KERNEL_AXIS_INFO_H_
