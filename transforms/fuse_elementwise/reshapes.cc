#include "transforms/fuse_elementwise/reshapes.h"

#include <utility>

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/common/loops.h"
#include "transforms/common/regroup.h"
#include "transforms/common/tidy.h"
#include "transforms/common/views.h"
#include "transforms/fuse_elementwise/producers.h"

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

// The operand that is a linalg op's result, or a reshape of one, and is the
// last to be computed; those that come from a reduction count as later. May be
// null.
OpOperand* LatestInput(LinalgOp op) {
  OpOperand* latest = nullptr;
  LinalgOp last;
  auto is_later = [&](LinalgOp producer) {
    const bool reduced = ComesFromReduction(producer);
    return reduced != ComesFromReduction(last)
               ? reduced
               : last->isBeforeInBlock(producer);
  };
  for (OpOperand& input : op->getOpOperands()) {
    auto producer = BeforeReshapes(input.get()).getDefiningOp<LinalgOp>();
    if (!producer || llvm::isa<mlir::linalg::FillOp>(producer) ||
        producer->getBlock() != op->getBlock() ||
        (last && !is_later(producer))) {
      continue;
    }
    latest = &input;
    last = producer;
  }
  return latest;
}

bool ReadsIndex(LinalgOp op, int64_t loop) {
  return op
      ->walk([&](mlir::linalg::IndexOp index) {
        return std::cmp_equal(index.getDim(), loop)
                   ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

// Collapses the operand that `loops` index. Null if the maps do not allow it.
LinalgOp MergeLoops(mlir::RewriterBase& rewriter, LinalgOp op,
                    const Integers& loops, const Reassociation& reassociation) {
  const Integers extents = StaticExtents(op);
  Integers dropped;
  if (reassociation.empty()) dropped = loops;
  SmallVector<Integers> merged;
  for (const auto& dimensions : reassociation) {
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
      if (ReadsIndex(op, outer) || ReadsIndex(op, inner) ||
          !CanMerge(op, outer, inner, dropped)) {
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
    split.walk([&](mlir::linalg::IndexOp index) {
      index.setDim(first_[index.getDim()]);
    });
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
    const auto type =
        RankedTensorType::get(mlir::decomposeMixedValues(sizes).first,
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

// Expands the operand that `loops` index to the sizes of `like`. Null if the
// body does not allow it.
LinalgOp SplitLoops(mlir::RewriterBase& rewriter, LinalgOp op,
                    const Integers& loops, const Reassociation& reassociation,
                    Value like) {
  if (loops.empty()) return nullptr;
  rewriter.setInsertionPoint(op);
  LoopSplitter::Extents extents;
  for (int64_t loop = 0; loop < op.getNumLoops(); ++loop) {
    extents.push_back({BuildExtent(rewriter, op, loop)});
  }
  auto expand = like.getDefiningOp<tensor::ExpandShapeOp>();
  for (auto [loop, dimensions] : llvm::zip_equal(loops, reassociation)) {
    if (dimensions.size() > 1 && ReadsIndex(op, loop)) return nullptr;
    extents[loop] = llvm::map_to_vector(dimensions, [&](int64_t dimension) {
      return expand ? expand.getMixedOutputShape()[dimension]
                    : SizeOf(rewriter, op.getLoc(), like, dimension);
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
    op = MergeLoops(rewriter, op, loops, expand.getReassociationIndices());
  } else if (auto collapse = llvm::dyn_cast<tensor::CollapseShapeOp>(reshape)) {
    op = SplitLoops(rewriter, op, loops, collapse.getReassociationIndices(),
                    source);
  } else {
    // A named op may need the very type that the cast gave.
    op = Generalize(rewriter, op);
  }
  // An output gives the result its type.
  if (!op || (number >= op.getNumDpsInputs() &&
              op->getOperand(number).getType() != source.getType())) {
    return nullptr;
  }
  op->setOperand(number, source);
  return op;
}

// Whether the result of `reshape` goes, through any more, to an op that could
// take in `producer`.
bool LeadsToFusion(Operation* reshape, LinalgOp producer) {
  return llvm::any_of(reshape->getUses(), [&](OpOperand& use) {
    if (IsReshape(use.getOwner())) {
      return LeadsToFusion(use.getOwner(), producer);
    }
    auto op = llvm::dyn_cast<LinalgOp>(use.getOwner());
    return op && (op.isDpsInit(&use) || MayRewrite(op) || OnlyCopies(producer));
  });
}

// A copy of `producer` that gives what `reshape` makes of its result, or null.
LinalgOp Reshaped(LinalgOp producer, Operation* reshape) {
  mlir::IRRewriter rewriter(reshape);
  auto copy = llvm::cast<LinalgOp>(rewriter.clone(*producer));
  const Integers loops = LoopsOf(copy.getIndexingMapsArray().back());
  if (auto expand = llvm::dyn_cast<tensor::ExpandShapeOp>(reshape)) {
    return SplitLoops(rewriter, copy, loops, expand.getReassociationIndices(),
                      expand);
  }
  if (auto collapse = llvm::dyn_cast<tensor::CollapseShapeOp>(reshape)) {
    return MergeLoops(rewriter, copy, loops,
                      collapse.getReassociationIndices());
  }
  const mlir::Type type = reshape->getResult(0).getType();
  copy = Generalize(rewriter, copy);
  rewriter.setInsertionPoint(copy);
  copy.setDpsInitOperand(0, rewriter.create<tensor::CastOp>(
                                copy.getLoc(), type, copy.getDpsInits()[0]));
  copy->getResult(0).setType(type);
  return copy;
}

}  // namespace

void DropConstantIndices(LinalgOp op) {
  bool found = false;
  for (OpOperand& operand : op->getOpOperands()) {
    for (auto [index, size] :
         llvm::zip_equal(op.getMatchingIndexingMap(&operand).getResults(),
                         op.getShape(&operand))) {
      if (llvm::isa<mlir::AffineDimExpr>(index)) continue;
      if (index != 0 || (op.isDpsInit(&operand) && size != 1)) return;
      found = true;
    }
  }
  mlir::IRRewriter rewriter(op.getContext());
  if (found && HasViewableOperands(op)) {
    Regroup(rewriter, op, GroupsWithout(op, {}));
  }
}

void MoveReshapesBeforeProducers(mlir::func::FuncOp function) {
  EraseDeadOps(function);
  for (Operation* op :
       llvm::to_vector(llvm::make_pointer_range(function.getOps()))) {
    if (!IsReshape(op)) continue;
    auto producer = op->getOperand(0).getDefiningOp<LinalgOp>();
    if (!producer || !IsElementwise(producer) || ComesFromReduction(producer) ||
        !producer.hasOnlyProjectedPermutations() ||
        !(producer->hasOneUse() || IsCheap(producer)) ||
        !LeadsToFusion(op, producer)) {
      continue;
    }
    const LinalgOp reshaped = Reshaped(producer, op);
    if (reshaped && reshaped->getResultTypes() == op->getResultTypes()) {
      op->replaceAllUsesWith(reshaped);
    }
  }
}

void MatchProducersShape(LinalgOp op) {
  mlir::IRRewriter rewriter(op.getContext());
  for (; op; op = UndoOneReshape(rewriter, op)) {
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
