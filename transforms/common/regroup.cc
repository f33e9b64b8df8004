#include "transforms/common/regroup.h"

#include <optional>

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "transforms/common/loops.h"
#include "transforms/common/views.h"

namespace tileproof {
namespace {

using ::llvm::ArrayRef;
using ::llvm::SmallVector;
using ::mlir::AffineExpr;
using ::mlir::AffineMap;
using ::mlir::OpBuilder;
using ::mlir::Value;
using ::mlir::linalg::GenericOp;
using ::mlir::linalg::LinalgOp;

// An operand, and the index at which each of its dimensions is read.
struct Access {
  Value value;
  SmallVector<AffineExpr> indices;
};

// The index `stride * loop + offset`, or just `offset`.
struct Progression {
  std::optional<int64_t> loop;
  int64_t stride = 1;
  int64_t offset = 0;
};

// Splits the constant from `e + c` or `e * c`.
int64_t TakeConstant(AffineExpr& index, mlir::AffineExprKind kind,
                     int64_t otherwise) {
  if (index.getKind() != kind) return otherwise;
  auto binary = llvm::cast<mlir::AffineBinaryOpExpr>(index);
  auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(binary.getRHS());
  if (!constant) return otherwise;
  index = binary.getLHS();
  return constant.getValue();
}

std::optional<Progression> AsProgression(AffineExpr index) {
  if (auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(index)) {
    return Progression{.loop = std::nullopt, .offset = constant.getValue()};
  }
  const int64_t offset = TakeConstant(index, mlir::AffineExprKind::Add, 0);
  const int64_t stride = TakeConstant(index, mlir::AffineExprKind::Mul, 1);
  auto loop = llvm::dyn_cast<mlir::AffineDimExpr>(index);
  if (!loop || stride < 1 || offset < 0) return std::nullopt;
  return Progression{loop.getPosition(), stride, offset};
}

// Cuts `range`, a whole dimension, to what `progression` reads of it. Returns
// whether that is known to be all of it.
bool Narrow(OpBuilder& builder, LinalgOp op, const Progression& progression,
            mlir::Range& range) {
  const mlir::OpFoldResult whole = range.size;
  range = {builder.getIndexAttr(progression.offset),
           progression.loop ? BuildExtent(builder, op, *progression.loop)
                            : builder.getIndexAttr(1),
           builder.getIndexAttr(progression.stride)};
  return progression.offset == 0 && progression.stride == 1 &&
         mlir::ValueBoundsConstraintSet::compare(
             range.size, mlir::ValueBoundsConstraintSet::EQ, whole);
}

// Puts 0 for each dropped loop. A dimension that is then read along one loop is
// cut to what is read: it may be longer, which a plain index would not allow.
Access WithoutLoops(OpBuilder& builder, LinalgOp op, mlir::OpOperand& operand,
                    ArrayRef<AffineExpr> kept_or_zero) {
  Access access = {operand.get(), {}};
  if (op.getRank(&operand) == 0) return access;
  Tile tile = WholeTile(builder, op.getLoc(), operand.get());
  bool whole = true;
  for (auto [index, range] : llvm::zip_equal(
           op.getMatchingIndexingMap(&operand).getResults(), tile)) {
    AffineExpr simple = index.replaceDims(kept_or_zero);
    const std::optional<Progression> progression = AsProgression(simple);
    if (progression && !llvm::isa<mlir::AffineDimExpr>(index)) {
      whole &= Narrow(builder, op, *progression, range);
      simple = progression->loop ? builder.getAffineDimExpr(*progression->loop)
                                 : builder.getAffineConstantExpr(0);
    }
    access.indices.push_back(simple);
  }
  if (!whole) access.value = Slice(builder, op.getLoc(), access.value, tile);
  return access;
}

// Groups an operand's dimensions as their loops are grouped, and renumbers.
SmallVector<Integers> GroupDimensions(SmallVector<AffineExpr>& indices,
                                      ArrayRef<AffineExpr> new_loops) {
  SmallVector<Integers> groups;
  SmallVector<AffineExpr> grouped;
  AffineExpr previous;
  for (auto [dimension, index] : llvm::enumerate(indices)) {
    if (index == 0) continue;
    const AffineExpr renumbered = index.replaceDims(new_loops);
    if (grouped.empty() || renumbered != grouped.back() || index == previous) {
      grouped.push_back(renumbered);
      groups.emplace_back();
    }
    groups.back().push_back(dimension);
    previous = index;
  }
  indices = grouped;
  return groups;
}

// Collapses a fill's destination in place of its result, so that the fill stays
// beside its reader, in the same shape, with its own configuration.
Value CollapseThroughFill(OpBuilder& builder, mlir::Location location,
                          Value shaped, ArrayRef<Integers> groups) {
  auto fill = shaped.getDefiningOp<mlir::linalg::FillOp>();
  const std::optional<Config> config =
      fill ? MergeLoops(GetConfig(fill), StaticExtents(fill), groups)
           : std::nullopt;
  if (!config) return Collapse(builder, location, shaped, groups);
  auto collapsed = builder.create<mlir::linalg::FillOp>(
      fill.getLoc(), fill.value(),
      Collapse(builder, location, fill.output(), groups));
  SetConfig(collapsed, *config);
  return collapsed.getResult(0);
}

// Whether `second` comes right after `first` in `loops`, `ignored` apart.
bool Follows(Integers loops, int64_t first, int64_t second,
             const Integers& ignored) {
  llvm::erase_if(
      loops, [&](int64_t loop) { return llvm::is_contained(ignored, loop); });
  return llvm::find(loops, first) + 1 == llvm::find(loops, second) &&
         llvm::is_contained(loops, second);
}

void RenumberIndexOps(mlir::RewriterBase& rewriter, GenericOp op,
                      ArrayRef<AffineExpr> new_loops) {
  const OpBuilder::InsertionGuard guard(rewriter);
  op.walk([&](mlir::linalg::IndexOp index) {
    if (auto loop =
            llvm::dyn_cast<mlir::AffineDimExpr>(new_loops[index.getDim()])) {
      index.setDim(loop.getPosition());
      return;
    }
    rewriter.setInsertionPoint(index);
    rewriter.replaceOpWithNewOp<mlir::arith::ConstantIndexOp>(index, 0);
  });
}

}  // namespace

GenericOp BuildGeneric(mlir::RewriterBase& rewriter, LinalgOp op,
                       ArrayRef<Value> operands, ArrayRef<AffineMap> maps,
                       ArrayRef<mlir::utils::IteratorType> iterators) {
  const mlir::ValueRange inits = operands.drop_front(op.getNumDpsInputs());
  auto generic = rewriter.create<GenericOp>(
      op.getLoc(), mlir::TypeRange(inits).take_front(op->getNumResults()),
      operands.take_front(op.getNumDpsInputs()), inits, maps, iterators);
  generic.getRegion().takeBody(op->getRegion(0));
  // The body of a linalg.map has no argument for its output.
  if (mlir::Block* body = generic.getBlock();
      body->getNumArguments() < operands.size()) {
    body->addArgument(mlir::getElementTypeOrSelf(inits[0]), op.getLoc());
  }
  return generic;
}

bool CanMerge(LinalgOp op, int64_t outer, int64_t inner,
              const Integers& dropped) {
  if (IsReduction(op, outer) != IsReduction(op, inner)) return false;
  // Only neighbouring reductions keep the order of the sum.
  SmallVector<unsigned> reductions;
  op.getReductionDims(reductions);
  if (IsReduction(op, outer) &&
      !Follows(llvm::to_vector_of<int64_t>(reductions), outer, inner,
               dropped)) {
    return false;
  }
  return llvm::all_of(op->getOpOperands(), [&](mlir::OpOperand& operand) {
    const Integers loops = LoopsOf(op.getMatchingIndexingMap(&operand));
    if (!llvm::is_contained(loops, outer)) {
      return !llvm::is_contained(loops, inner);
    }
    const int64_t first = llvm::find(loops, outer) - loops.begin();
    const int64_t second = llvm::find(loops, inner) - loops.begin();
    return Follows(loops, outer, inner, dropped) &&
           AreContiguous(operand.get(), first, second);
  });
}

GenericOp Regroup(mlir::RewriterBase& rewriter, LinalgOp op,
                  ArrayRef<Integers> groups) {
  rewriter.setInsertionPoint(op);
  SmallVector<AffineExpr> kept_or_zero(op.getNumLoops(),
                                       rewriter.getAffineConstantExpr(0));
  SmallVector<AffineExpr> new_loops = kept_or_zero;
  SmallVector<mlir::utils::IteratorType> iterators;
  for (auto [new_loop, group] : llvm::enumerate(groups)) {
    iterators.push_back(op.getIteratorTypesArray()[group.front()]);
    for (int64_t loop : group) {
      kept_or_zero[loop] = rewriter.getAffineDimExpr(loop);
      new_loops[loop] = rewriter.getAffineDimExpr(new_loop);
    }
  }

  SmallVector<Value> operands;
  SmallVector<AffineMap> maps;
  SmallVector<SmallVector<Integers>> init_groups;
  for (mlir::OpOperand& operand : op->getOpOperands()) {
    auto [value, indices] = WithoutLoops(rewriter, op, operand, kept_or_zero);
    const SmallVector<Integers> dimensions =
        GroupDimensions(indices, new_loops);
    if (std::ssize(dimensions) != op.getRank(&operand)) {
      value = CollapseThroughFill(rewriter, op.getLoc(), value, dimensions);
    }
    operands.push_back(value);
    maps.push_back(AffineMap::get(groups.size(), 0, indices, op.getContext()));
    if (op.isDpsInit(&operand)) init_groups.push_back(dimensions);
  }

  const Config config = *MergeLoops(GetConfig(op), StaticExtents(op), groups);
  GenericOp generic = BuildGeneric(rewriter, op, operands, maps, iterators);
  SetConfig(generic, config);
  RenumberIndexOps(rewriter, generic, new_loops);
  SmallVector<Value> results;
  for (auto [result, init, dimensions] :
       llvm::zip(generic.getResults(), op.getDpsInits(), init_groups)) {
    results.push_back(Expand(rewriter, op.getLoc(), result, init, dimensions));
  }
  rewriter.replaceOp(op, results);
  return generic;
}

SmallVector<Integers> GroupsWithout(LinalgOp op, ArrayRef<int64_t> dropped) {
  SmallVector<Integers> groups;
  for (int64_t loop = 0; loop < op.getNumLoops(); ++loop) {
    if (!llvm::is_contained(dropped, loop)) groups.push_back({loop});
  }
  return groups;
}

GenericOp Generalize(mlir::RewriterBase& rewriter, LinalgOp op) {
  if (auto generic = llvm::dyn_cast<GenericOp>(*op)) return generic;
  rewriter.setInsertionPoint(op);
  GenericOp generic =
      BuildGeneric(rewriter, op, SmallVector<Value>(op->getOperands()),
                   op.getIndexingMapsArray(), op.getIteratorTypesArray());
  SetConfig(generic, GetConfig(op));
  rewriter.replaceOp(op, generic);
  return generic;
}

}  // namespace tileproof
