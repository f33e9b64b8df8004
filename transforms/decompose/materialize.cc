#include "transforms/decompose/materialize.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "transforms/common/views.h"
#include "transforms/decompose/generate.h"

namespace tileproof {
namespace {

namespace tensor = ::mlir::tensor;
using ::mlir::Operation;
using ::mlir::Value;

// What is known of where the elements of a tensor lie, from best to worst.
enum class Storage { kDense, kStrided, kScattered, kPadded };

// The strides outside such a dimension keep its size, which no formula shows to
// be the product of its parts.
bool SplitsInnerDynamicSize(Operation* op) {
  auto expand = llvm::dyn_cast<tensor::ExpandShapeOp>(op);
  if (!expand || KeepsSizesButUnits(op)) return false;
  return llvm::any_of(llvm::enumerate(expand.getReassociationIndices()),
                      [&](auto group) {
                        return group.index() > 0 && group.value().size() > 1 &&
                               expand.getSrcType().isDynamicDim(group.index());
                      });
}

Storage StorageOf(Value view) {
  Operation* op = view.getDefiningOp();
  if (!op) return Storage::kStrided;
  if (llvm::isa<tensor::PadOp>(op)) return Storage::kPadded;
  if (mlir::SplatElementsAttr splat;
      matchPattern(view, mlir::m_Constant(&splat))) {
    return Storage::kScattered;
  }
  if (!llvm::isa<tensor::ExtractSliceOp>(op) && !IsReshape(op)) {
    return Storage::kDense;
  }
  const Storage source = StorageOf(op->getOperand(0));
  if (llvm::isa<tensor::ExtractSliceOp>(op) || SplitsInnerDynamicSize(op)) {
    return std::max(source, Storage::kStrided);
  }
  const bool merges =
      llvm::isa<tensor::CollapseShapeOp>(op) && !KeepsSizesButUnits(op);
  return merges && source == Storage::kStrided ? Storage::kScattered : source;
}

// A pad of a pad would have two values outside, and a view has one.
Storage WorstUsable(Operation* op) {
  if (llvm::isa<mlir::func::ReturnOp, tensor::InsertSliceOp>(op)) {
    return Storage::kStrided;
  }
  return llvm::isa<tensor::PadOp>(op) ? Storage::kScattered : Storage::kPadded;
}

}  // namespace

void MaterializeOperands(Operation* op) {
  mlir::ImplicitLocOpBuilder builder(op->getLoc(), op);
  const Storage worst = WorstUsable(op);
  for (mlir::OpOperand& operand : op->getOpOperands()) {
    const Value view = operand.get();
    if (worst == Storage::kPadded ||
        !llvm::isa<mlir::RankedTensorType>(view.getType()) ||
        StorageOf(view) <= worst) {
      continue;
    }
    operand.set(Generate(
        builder, view.getType(), SizesOf(builder, view), view,
        [](mlir::ValueRange elements, auto) { return elements.front(); }));
  }
}

}  // namespace tileproof
