#include "transforms/fuse_elementwise/fuse_elementwise.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/common/loops.h"
#include "transforms/common/tidy.h"
#include "transforms/common/views.h"
#include "transforms/fuse_elementwise/producers.h"
#include "transforms/fuse_elementwise/reshapes.h"

namespace tileproof {
namespace {

namespace tensor = ::mlir::tensor;
using ::mlir::OpFoldResult;
using ::mlir::Value;
using ::mlir::linalg::LinalgOp;

// A size of `tensor`, in terms of what it is a reshape or an update of.
OpFoldResult EarliestSize(mlir::OpBuilder& builder, mlir::Location location,
                          Value tensor, int64_t dimension) {
  tensor = FirstDestination(tensor);
  mlir::Operation* op = tensor.getDefiningOp();
  if (!IsReshape(op) ||
      !llvm::cast<mlir::ShapedType>(tensor.getType()).isDynamicDim(dimension)) {
    return SizeOf(builder, location, tensor, dimension);
  }
  if (auto expand = llvm::dyn_cast<tensor::ExpandShapeOp>(op)) {
    return expand.getMixedOutputShape()[dimension];
  }
  auto collapse = llvm::dyn_cast<tensor::CollapseShapeOp>(op);
  if (!collapse) {
    return EarliestSize(builder, location, op->getOperand(0), dimension);
  }
  OpFoldResult size = builder.getIndexAttr(1);
  const auto groups = collapse.getReassociationIndices();
  for (int64_t part : groups[dimension]) {
    size = mlir::affine::makeComposedFoldedAffineApply(
        builder, location,
        builder.getAffineSymbolExpr(0) * builder.getAffineSymbolExpr(1),
        {size, EarliestSize(builder, location, collapse.getSrc(), part)});
  }
  return size;
}

// A question about its size would count as a use of a result.
void ResolveSize(tensor::DimOp dim) {
  const int64_t dimension = dim.getConstantIndex().value_or(-1);
  auto type = llvm::dyn_cast<mlir::RankedTensorType>(dim.getSource().getType());
  if (!type || dimension < 0 || dimension >= type.getRank() ||
      !BeforeReshapes(dim.getSource()).getDefiningOp<LinalgOp>()) {
    return;
  }
  mlir::OpBuilder builder(dim);
  dim.replaceAllUsesWith(mlir::getValueOrCreateConstantIndexOp(
      builder, dim.getLoc(),
      EarliestSize(builder, dim.getLoc(), dim.getSource(), dimension)));
  dim.erase();
}

// So would an output whose elements are all replaced unread.
void ForgetUnreadOutputs(LinalgOp op) {
  mlir::OpBuilder builder(op);
  for (mlir::OpOperand& init : op.getDpsInitsMutable()) {
    if (!BeforeReshapes(init.get()).getDefiningOp<LinalgOp>() ||
        !op.getMatchingIndexingMap(&init).isPermutation() ||
        BodyReads(op, init)) {
      continue;
    }
    auto type = llvm::cast<mlir::RankedTensorType>(init.get().getType());
    llvm::SmallVector<Value> sizes;
    for (int64_t i = 0; i < type.getRank(); ++i) {
      if (!type.isDynamicDim(i)) continue;
      sizes.push_back(builder.create<tensor::DimOp>(op.getLoc(), init.get(), i));
    }
    init.set(builder.create<tensor::EmptyOp>(op.getLoc(), type, sizes));
  }
}

}  // namespace

mlir::LogicalResult FuseElementwise(mlir::func::FuncOp function) {
  auto ops = llvm::to_vector(function.getOps<LinalgOp>());
  llvm::erase_if(ops, std::not_fn(MayRewrite));
  if (ops.empty()) return mlir::success();
  for (LinalgOp op : ops) {
    ForgetUnreadOutputs(op);
    MatchProducersShape(op);
  }
  CancelReshapes(function);
  function.walk(ResolveSize);
  Tidy(function);
  FuseProducers(function);
  Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
