#include "transforms/common/loops.h"

#include "llvm/ADT/STLExtras.h"
#include "transforms/common/views.h"

namespace tileproof {

using ::mlir::linalg::LinalgOp;

Integers StaticExtents(LinalgOp op) {
  Integers extents(op.getNumLoops(), mlir::ShapedType::kDynamic);
  for (mlir::OpOperand& operand : op->getOpOperands()) {
    for (auto [index, size] :
         llvm::zip_equal(op.getMatchingIndexingMap(&operand).getResults(),
                         op.getShape(&operand))) {
      auto loop = llvm::dyn_cast<mlir::AffineDimExpr>(index);
      if (loop && !mlir::ShapedType::isDynamic(size)) {
        extents[loop.getPosition()] = size;
      }
    }
  }
  return extents;
}

mlir::OpFoldResult BuildExtent(mlir::OpBuilder& builder, LinalgOp op,
                               int64_t loop) {
  const int64_t extent = StaticExtents(op)[loop];
  if (!mlir::ShapedType::isDynamic(extent)) return builder.getIndexAttr(extent);
  // The op's verifier has found an operand dimension for each loop. Inits come
  // first, so that a grid is seen to cover them without knowing the inputs.
  const mlir::AffineExpr index = builder.getAffineDimExpr(loop);
  for (mlir::OpOperand& operand : llvm::reverse(op->getOpOperands())) {
    if (auto dimension =
            op.getMatchingIndexingMap(&operand).getResultPosition(index)) {
      return SizeOf(builder, op.getLoc(), operand.get(), *dimension);
    }
  }
  llvm_unreachable("a loop that no operand gives the extent of");
}

bool IsReduction(LinalgOp op, int64_t loop) {
  return op.getIteratorTypesArray()[loop] ==
         mlir::utils::IteratorType::reduction;
}

Integers LoopsOf(mlir::AffineMap map) {
  Integers loops;
  for (unsigned i = 0; i < map.getNumResults(); ++i) {
    loops.push_back(map.getDimPosition(i));
  }
  return loops;
}

Integers ResultLoopsInnerFirst(LinalgOp op) {
  Integers loops;
  for (mlir::AffineExpr index : llvm::reverse(
           op.getMatchingIndexingMap(op.getDpsInitOperand(0)).getResults())) {
    if (auto loop = llvm::dyn_cast<mlir::AffineDimExpr>(index)) {
      loops.push_back(loop.getPosition());
    }
  }
  return loops;
}

std::optional<llvm::SmallVector<LoopRole>> ContractionRoles(LinalgOp op) {
  if (op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1 ||
      op.getNumReductionLoops() == 0) {
    return std::nullopt;
  }
  const llvm::SmallVector<mlir::AffineMap> maps = op.getIndexingMapsArray();
  llvm::SmallVector<LoopRole> roles;
  for (unsigned loop = 0; loop < op.getNumLoops(); ++loop) {
    const bool in_lhs = maps[0].isFunctionOfDim(loop);
    const bool in_rhs = maps[1].isFunctionOfDim(loop);
    if (IsReduction(op, loop)) {
      roles.push_back(LoopRole::kK);
    } else if (in_lhs == in_rhs) {
      roles.push_back(LoopRole::kBatch);
    } else {
      roles.push_back(in_lhs ? LoopRole::kM : LoopRole::kN);
    }
  }
  return roles;
}

bool HasViewableOperands(LinalgOp op) {
  auto viewable = [](mlir::Type type) {
    if (auto memref = llvm::dyn_cast<mlir::MemRefType>(type)) {
      return memref.isStrided();
    }
    if (auto tensor = llvm::dyn_cast<mlir::RankedTensorType>(type)) {
      return tensor.getEncoding() == nullptr;
    }
    return !llvm::isa<mlir::ShapedType>(type);
  };
  return (op.hasPureTensorSemantics() || op.hasPureBufferSemantics()) &&
         llvm::all_of(op->getOperandTypes(), viewable) &&
         !llvm::is_contained(StaticExtents(op), 0);
}

bool HasPlainInits(LinalgOp op) {
  return llvm::all_of(op.getDpsInitsMutable(), [&](mlir::OpOperand& init) {
    return op.getMatchingIndexingMap(&init).isProjectedPermutation();
  });
}

// That of a linalg.map has no argument for its output.
bool BodyReads(LinalgOp op, mlir::OpOperand& operand) {
  return operand.getOperandNumber() < op.getBlock()->getNumArguments() &&
         !op.getBlock()->getArgument(operand.getOperandNumber()).use_empty();
}

llvm::SmallVector<LinalgOp> LinalgOpsIn(mlir::Operation* root) {
  llvm::SmallVector<LinalgOp> ops;
  root->walk<mlir::WalkOrder::PreOrder>([&](LinalgOp op) {
    ops.push_back(op);
    return mlir::WalkResult::skip();
  });
  return ops;
}

}  // namespace tileproof
