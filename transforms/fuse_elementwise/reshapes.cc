#include "transforms/fuse_elementwise/reshapes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/common/loops.h"
#include "transforms/common/regroup.h"
#include "transforms/common/views.h"

namespace tileproof {
namespace {

namespace tensor = ::mlir::tensor;
using ::llvm::SmallVector;
using ::mlir::AffineMap;
using ::mlir::Operation;
using ::mlir::OpFoldResult;
using ::mlir::OpOperand;
using ::mlir::RankedTensorType;
using ::mlir::Value;
using ::mlir::linalg::LinalgOp;
using Reassociation = SmallVector<mlir::ReassociationIndices>;

// The earliest tensor that `view` is known to equal.
Value Cancelled(Value view) {
  const auto type = llvm::cast<RankedTensorType>(view.getType());
  Value same = view;
  if (auto collapse = view.getDefiningOp<tensor::CollapseShapeOp>()) {
    auto expand = collapse.getSrc().getDefiningOp<tensor::ExpandShapeOp>();
    if (expand && expand.getSrcType() == type &&
        expand.getReassociation() == collapse.getReassociation()) {
      return Cancelled(expand.getSrc());
    }
  }
  // The number of elements gives one dynamic size, if no other size is 0.
  const bool type_gives_sizes =
      type.getNumDynamicDims() <= 1 && !llvm::is_contained(type.getShape(), 0);
  while (IsReshape(view.getDefiningOp()) &&
         (type_gives_sizes || KeepsSizesButUnits(view.getDefiningOp()))) {
    view = view.getDefiningOp()->getOperand(0);
    if (view.getType() == type) same = view;
  }
  return same;
}

// Frontends write a kept or broadcast dimension of size 1 as the index 0.
LinalgOp WithoutConstantIndices(mlir::RewriterBase& rewriter, LinalgOp op) {
  bool found = false;
  for (OpOperand& operand : op->getOpOperands()) {
    for (auto [index, size] :
         llvm::zip_equal(op.getMatchingIndexingMap(&operand).getResults(),
                         op.getShape(&operand))) {
      if (llvm::isa<mlir::AffineDimExpr>(index)) continue;
      if (index != 0 || (op.isDpsInit(&operand) && size != 1)) return op;
      found = true;
    }
  }
  return found ? Regroup(rewriter, op, GroupsWithout(op, {})) : op;
}

// The input that is a linalg op's result, or a reshape of one, and is the last
// to be computed. Null if there is none.
OpOperand* LatestInput(LinalgOp op) {
  OpOperand* latest = nullptr;
  Operation* last = nullptr;
  for (OpOperand& input : op->getOpOperands()) {
    Operation* producer = BeforeReshapes(input.get()).getDefiningOp<LinalgOp>();
    if (!producer || llvm::isa<mlir::linalg::FillOp>(producer) ||
        producer->getBlock() != op->getBlock() ||
        (last && !last->isBeforeInBlock(producer))) {
      continue;
    }
    latest = &input;
    last = producer;
  }
  return latest;
}

// Undoes `expand`, which is read at `loops`. Null if the maps do not allow it.
LinalgOp MergeLoops(mlir::RewriterBase& rewriter, LinalgOp op,
                    const Integers& loops, tensor::ExpandShapeOp expand) {
  const Integers extents = StaticExtents(op);
  Integers dropped;
  if (expand.getSrcType().getRank() == 0) dropped = loops;
  SmallVector<Integers> merged;
  for (const auto& dimensions : expand.getReassociationIndices()) {
    Integers& group = merged.emplace_back();
    for (int64_t dimension : dimensions) {
      const bool is_needed = extents[loops[dimension]] != 1 ||
                             (group.empty() && dimension == dimensions.back());
      (is_needed ? group : dropped).push_back(loops[dimension]);
    }
  }
  SmallVector<Integers> groups = GroupsWithout(op, dropped);
  for (const Integers& group : merged) {
    for (auto [outer, inner] : llvm::zip(group, llvm::drop_begin(group))) {
      if (op.hasIndexSemantics() || !CanMerge(op, outer, inner, dropped)) {
        return nullptr;
      }
      llvm::erase(groups, Integers{inner});
    }
    *llvm::find(groups, Integers{group.front()}) = group;
  }
  return Regroup(rewriter, op, groups);
}

// Replaces an op by one whose loop `i` is cut into loops of `extents[i]`.
class LoopSplitter {
 public:
  using Extents = SmallVector<SmallVector<OpFoldResult>>;

  LoopSplitter(mlir::RewriterBase& rewriter, LinalgOp op, Extents extents)
      : rewriter_(rewriter), op_(op), extents_(std::move(extents)) {
    for (auto [parts, type] :
         llvm::zip_equal(extents_, op.getIteratorTypesArray())) {
      first_.push_back(static_cast<int64_t>(iterators_.size()));
      iterators_.append(parts.size(), type);
    }
  }

  LinalgOp Run() {
    SmallVector<Value> operands;
    SmallVector<AffineMap> maps;
    SmallVector<Reassociation> groups;
    for (OpOperand& operand : op_->getOpOperands()) {
      operands.push_back(
          Split(operand, maps.emplace_back(), groups.emplace_back()));
    }
    LinalgOp split = BuildGeneric(rewriter_, op_, operands, maps, iterators_);
    SmallVector<Value> results;
    for (auto [old, result, group] : llvm::zip_equal(
             op_->getResults(), split->getResults(),
             llvm::ArrayRef(groups).take_back(op_->getNumResults()))) {
      Value whole = result;
      if (RankOf(result) != RankOf(old)) {
        whole = rewriter_.create<tensor::CollapseShapeOp>(op_.getLoc(), whole,
                                                          group);
      }
      results.push_back(Cast(whole, old.getType()));
    }
    rewriter_.replaceOp(op_, results);
    return split;
  }

 private:
  static int64_t RankOf(Value tensor) {
    return llvm::cast<RankedTensorType>(tensor.getType()).getRank();
  }

  Value Cast(Value tensor, mlir::Type type) {
    if (tensor.getType() == type) return tensor;
    return rewriter_.create<tensor::CastOp>(op_.getLoc(), type, tensor);
  }

  Value Split(OpOperand& operand, AffineMap& map, Reassociation& groups) {
    SmallVector<unsigned> loops;
    SmallVector<OpFoldResult> sizes;
    for (int64_t loop : LoopsOf(op_.getMatchingIndexingMap(&operand))) {
      groups.emplace_back();
      for (auto [part, extent] : llvm::enumerate(extents_[loop])) {
        groups.back().push_back(static_cast<int64_t>(loops.size()));
        loops.push_back(first_[loop] + part);
        sizes.push_back(extent);
      }
    }
    map = AffineMap::getMultiDimMapWithTargets(iterators_.size(), loops,
                                               op_.getContext());
    if (loops.size() == groups.size()) return operand.get();
    const auto type = RankedTensorType::get(
        mlir::decomposeMixedValues(sizes).first,
        mlir::getElementTypeOrSelf(operand.get()));
    return rewriter_.create<tensor::ExpandShapeOp>(
        op_.getLoc(), type,
        Cast(operand.get(),
             tensor::CollapseShapeOp::inferCollapsedType(type, groups)),
        groups, sizes);
  }

  mlir::RewriterBase& rewriter_;
  LinalgOp op_;
  Extents extents_;
  Integers first_;  // The first new loop of each old one.
  SmallVector<mlir::utils::IteratorType> iterators_;
};

// Undoes `collapse`, which is read at `loops`. Null if it cannot.
LinalgOp SplitLoops(mlir::RewriterBase& rewriter, LinalgOp op,
                    const Integers& loops, tensor::CollapseShapeOp collapse) {
  if (loops.empty() || op.hasIndexSemantics()) return nullptr;
  rewriter.setInsertionPoint(op);
  LoopSplitter::Extents extents;
  for (int64_t loop = 0; loop < op.getNumLoops(); ++loop) {
    extents.push_back({BuildExtent(rewriter, op, loop)});
  }
  for (auto [loop, dimensions] :
       llvm::zip_equal(loops, collapse.getReassociationIndices())) {
    extents[loop] = llvm::map_to_vector(dimensions, [&](int64_t dimension) {
      return SizeOf(rewriter, op.getLoc(), collapse.getSrc(), dimension);
    });
  }
  return LoopSplitter(rewriter, op, std::move(extents)).Run();
}

// Takes away the last reshape before the latest input. Null if it cannot.
LinalgOp UndoOneReshape(mlir::RewriterBase& rewriter, LinalgOp op) {
  OpOperand* input = LatestInput(op);
  if (!input || !op.hasOnlyProjectedPermutations()) return nullptr;
  Operation* reshape = input->get().getDefiningOp();
  if (!IsReshape(reshape)) return nullptr;
  const Value source = reshape->getOperand(0);
  const unsigned number = input->getOperandNumber();
  const Integers loops = LoopsOf(op.getMatchingIndexingMap(input));
  if (auto expand = llvm::dyn_cast<tensor::ExpandShapeOp>(reshape)) {
    op = MergeLoops(rewriter, op, loops, expand);
  } else if (auto collapse = llvm::dyn_cast<tensor::CollapseShapeOp>(reshape)) {
    op = SplitLoops(rewriter, op, loops, collapse);
  }
  // An output gives the result its type.
  if (!op || (number >= op.getNumDpsInputs() &&
              op->getOperand(number).getType() != source.getType())) {
    return nullptr;
  }
  op->setOperand(number, source);
  return op;
}

}  // namespace

Value BeforeReshapes(Value tensor) {
  while (IsReshape(tensor.getDefiningOp())) {
    tensor = tensor.getDefiningOp()->getOperand(0);
  }
  return tensor;
}

void MatchProducersShape(LinalgOp op) {
  mlir::IRRewriter rewriter(op.getContext());
  for (op = WithoutConstantIndices(rewriter, op); op;
       op = UndoOneReshape(rewriter, op)) {
    for (OpOperand* input : op.getDpsInputOperands()) {
      if (!op.isScalar(input)) input->set(Cancelled(input->get()));
    }
  }
}

void CancelReshapes(mlir::func::FuncOp function) {
  for (Operation& op : function.getOps()) {
    if (!IsReshape(&op)) continue;
    Value view = op.getResult(0);
    if (const Value same = Cancelled(view); same != view) {
      view.replaceAllUsesWith(same);
    }
  }
}

}  // namespace tileproof
