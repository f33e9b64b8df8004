#include "tools/reproducer/adapt.h"

#include <vector>

#include "llvm/Support/FormatVariadic.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Utils/VectorUtils.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

namespace tileproof {
namespace {

namespace arith = mlir::arith;
namespace bufferization = mlir::bufferization;

// Bufferization takes only a tensor whose memory nothing else uses.
void GiveOwnMemory(bufferization::ToTensorOp op) {
  if (op.getRestrict()) return;
  op.getBufferMutable().assign(
      mlir::OpBuilder(op).create<bufferization::CloneOp>(op.getLoc(),
                                                         op.getBuffer()));
  op.setRestrict(true);
}

// Bufferization takes a write that is as large as its tensor to replace all of
// it, even under a mask.
void CopyUnderMask(mlir::vector::TransferWriteOp op) {
  auto type = mlir::dyn_cast<mlir::RankedTensorType>(op.getShapedType());
  if (!type || !op.getMask() || !type.hasStaticShape() ||
      type.getNumElements() > op.getVectorType().getNumElements()) {
    return;
  }
  op.getBaseMutable().assign(
      mlir::OpBuilder(op).create<bufferization::AllocTensorOp>(
          op.getLoc(), type, mlir::ValueRange(), op.getBase()));
}

// --expand-strided-metadata crashes on two dynamic sizes in one group.
bool SplitsDynamically(auto expand) {
  return llvm::any_of(expand.getReassociationIndices(), [&](const auto& group) {
    return llvm::count_if(group, [&](int64_t d) {
             return expand.getResultType().isDynamicDim(d);
           }) > 1;
  });
}

llvm::SmallVector<mlir::Value> SizesOf(mlir::OpBuilder& builder, auto expand) {
  return mlir::getValueOrCreateConstantIndexOp(
      builder, expand.getLoc(),
      mlir::getMixedValues(expand.getStaticOutputShape(),
                           expand.getOutputShape(), builder));
}

void ExpandByReshape(mlir::tensor::ExpandShapeOp op) {
  if (!SplitsDynamically(op)) return;
  mlir::IRRewriter rewriter(op);
  auto shape = rewriter.create<mlir::tensor::FromElementsOp>(
      op.getLoc(), SizesOf(rewriter, op));
  rewriter.replaceOpWithNewOp<mlir::tensor::ReshapeOp>(op, op.getType(),
                                                       op.getSrc(), shape);
}

void ExpandByStrides(mlir::memref::ExpandShapeOp op) {
  if (!SplitsDynamically(op)) return;
  mlir::IRRewriter rewriter(op);
  auto old = rewriter.create<mlir::memref::ExtractStridedMetadataOp>(
      op.getLoc(), op.getSrc());
  const llvm::SmallVector<mlir::Value> sizes = SizesOf(rewriter, op);
  llvm::SmallVector<mlir::Value> strides(sizes.size());
  for (auto [group, innermost] :
       llvm::zip(op.getReassociationIndices(), old.getStrides())) {
    mlir::Value stride = innermost;
    for (int64_t d : llvm::reverse(group)) {
      strides[d] = stride;
      stride = rewriter.create<arith::MulIOp>(op.getLoc(), stride, sizes[d]);
    }
  }
  const std::vector<int64_t> open(sizes.size(), mlir::ShapedType::kDynamic);
  auto type = mlir::MemRefType::get(
      open, op.getType().getElementType(),
      mlir::StridedLayoutAttr::get(op.getContext(), open[0], open));
  auto view = rewriter.create<mlir::memref::ReinterpretCastOp>(
      op.getLoc(), type, old.getBaseBuffer(), old.getOffset(), sizes, strides);
  rewriter.replaceOpWithNewOp<mlir::memref::CastOp>(op, op.getType(), view);
}

// The bytes are those that run.sh gives to new memory.
void ChoosePoison(mlir::ub::PoisonOp op) {
  const mlir::Type type = mlir::getElementTypeOrSelf(op.getType());
  if (!type.isIntOrFloat() || mlir::isa<mlir::MemRefType>(op.getType())) return;
  const llvm::APInt bits = llvm::APInt(64, 0x7f7f7f7f7f7f7f7f)
                               .zextOrTrunc(type.getIntOrFloatBitWidth());
  mlir::TypedAttr value;
  if (auto real = mlir::dyn_cast<mlir::FloatType>(type)) {
    value = mlir::FloatAttr::get(real,
                                 llvm::APFloat(real.getFloatSemantics(), bits));
  } else {
    value = mlir::IntegerAttr::get(type, bits);
  }
  if (auto shaped = mlir::dyn_cast<mlir::ShapedType>(op.getType()))
    value = mlir::DenseElementsAttr::get(shaped, mlir::Attribute(value));
  mlir::IRRewriter(op).replaceOpWithNewOp<arith::ConstantOp>(op, value);
}

void AssertTransfer(mlir::VectorTransferOpInterface op) {
  if (op.getMask() || mlir::isa<mlir::vector::MaskOp>(op->getParentOp()))
    return;
  mlir::OpBuilder builder(op);
  const mlir::Location at = op.getLoc();
  for (auto [lane, result] :
       llvm::enumerate(op.getPermutationMap().getResults())) {
    auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(result);
    if (!dimension || !op.isDimInBounds(lane)) continue;
    const unsigned d = dimension.getPosition();
    const mlir::Value end = builder.create<arith::AddIOp>(
        at, op.getIndices()[d],
        builder.create<arith::ConstantIndexOp>(
            at, op.getVectorType().getShape()[lane]));
    const mlir::Value size =
        mlir::vector::createOrFoldDimOp(builder, at, op.getBase(), d);
    builder.create<mlir::cf::AssertOp>(
        at,
        builder.create<arith::CmpIOp>(at, arith::CmpIPredicate::sle, end, size),
        llvm::formatv("ERROR: {0} is marked in_bounds, but reaches outside "
                      "dimension {1}",
                      op->getName().getStringRef(), d)
            .str());
  }
}

}  // namespace

void AdaptToLowering(mlir::ModuleOp module) {
  module.getContext()
      ->loadDialect<arith::ArithDialect, bufferization::BufferizationDialect>();
  module.walk(GiveOwnMemory);
  module.walk(CopyUnderMask);
  module.walk(ExpandByReshape);
  module.walk(ExpandByStrides);
  module.walk(ChoosePoison);
}

void AssertInBounds(mlir::ModuleOp module) {
  module.getContext()
      ->loadDialect<mlir::cf::ControlFlowDialect, mlir::memref::MemRefDialect,
                    mlir::tensor::TensorDialect>();
  module.walk(AssertTransfer);
}

void ReadBeforeWriting(mlir::ModuleOp module) {
  module.walk([](mlir::scf::ForallOp loop) {
    for (auto [shared, initial] :
         llvm::zip(loop.getRegionOutArgs(), loop.getOutputs())) {
      shared.replaceUsesWithIf(initial, [&](mlir::OpOperand& use) {
        return use.getOwner()->getParentOp() != loop.getTerminator();
      });
    }
  });
}

}  // namespace tileproof
