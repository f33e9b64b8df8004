#include "transforms/fuse_elementwise/fuse_elementwise.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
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
      sizes.push_back(
          builder.create<tensor::DimOp>(op.getLoc(), init.get(), i));
    }
    init.set(builder.create<tensor::EmptyOp>(op.getLoc(), type, sizes));
  }
}

// Whether another result of `op` depends on what it has computed of `result`.
bool FeedsAnother(LinalgOp op, unsigned result) {
  mlir::Block& body = *op.getBlock();
  llvm::DenseSet<Value> derived = {op.getRegionOutputArgs()[result]};
  auto is_derived = [&](Value value) { return derived.contains(value); };
  for (mlir::Operation& nested : body.without_terminator()) {
    if (nested.getNumRegions() > 0 ||
        llvm::any_of(nested.getOperands(), is_derived)) {
      derived.insert(nested.result_begin(), nested.result_end());
    }
  }
  return llvm::any_of(body.back().getOpOperands(), [&](mlir::OpOperand& next) {
    return next.getOperandNumber() != result && is_derived(next.get());
  });
}

// Frontends find a maximum together with its place, which would keep lanes from
// sharing the work.
void DropUnusedResults(mlir::linalg::GenericOp op) {
  if (op.getNumResults() < 2 || !MayRewrite(op)) return;
  for (mlir::OpResult result : op.getResults()) {
    const unsigned number = result.getResultNumber();
    if (!result.use_empty() || FeedsAnother(op, number)) continue;
    op.getBlock()->back().setOperand(number, op.getRegionOutputArgs()[number]);
  }
  for (mlir::Operation& nested :
       llvm::make_early_inc_range(llvm::reverse(*op.getBlock()))) {
    if (mlir::isOpTriviallyDead(&nested)) nested.erase();
  }
  mlir::IRRewriter rewriter(op);
  std::ignore = mlir::linalg::deduplicateOperandsAndRemoveDeadResults(
      rewriter, op, /*removeOutputs=*/true);
}

// Fusing first leaves fewer ops to reshape, and reshaping lets more of them
// fuse.
void Fuse(mlir::func::FuncOp function) {
  MoveReshapesBeforeProducers(function);
  CancelReshapes(function);
  function.walk(ResolveSize);
  Tidy(function);
  FuseProducers(function);
}

}  // namespace

mlir::LogicalResult FuseElementwise(mlir::func::FuncOp function) {
  auto all = [&] { return llvm::to_vector(function.getOps<LinalgOp>()); };
  for (auto op : llvm::to_vector(function.getOps<mlir::linalg::GenericOp>())) {
    DropUnusedResults(op);
  }
  for (LinalgOp op : all()) DropConstantIndices(op);
  if (llvm::none_of(all(), MayRewrite)) return mlir::success();
  for (LinalgOp op : all()) {
    if (MayRewrite(op)) ForgetUnreadOutputs(op);
  }
  Fuse(function);
  for (LinalgOp op : all()) {
    if (MayRewrite(op)) MatchProducersShape(op);
  }
  Fuse(function);
  Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
