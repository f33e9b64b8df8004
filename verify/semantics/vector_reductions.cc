// The reductions of the vector dialect, read as in order and unfused.

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "verify/semantics/affine_maps.h"
#include "verify/semantics/scalar_ops.h"
#include "verify/semantics/types.h"
#include "verify/semantics/vector.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace vector = mlir::vector;

ScalarOp CombinerOf(vector::CombiningKind kind, Sort sort) {
  using enum vector::CombiningKind;
  switch (kind) {
    case ADD:
      return sort.IsFloat() ? ScalarOp::kAddF : ScalarOp::kAdd;
    case MUL:
      return sort.IsFloat() ? ScalarOp::kMulF : ScalarOp::kMul;
    case MINUI:
      return ScalarOp::kMinU;
    case MINSI:
      return ScalarOp::kMinS;
    case MINNUMF:
      return ScalarOp::kMinNumF;
    case MAXUI:
      return ScalarOp::kMaxU;
    case MAXSI:
      return ScalarOp::kMaxS;
    case MAXNUMF:
      return ScalarOp::kMaxNumF;
    case AND:
      return ScalarOp::kAnd;
    case OR:
      return ScalarOp::kOr;
    case XOR:
      return ScalarOp::kXor;
    case MINIMUMF:
      return ScalarOp::kMinimumF;
    case MAXIMUMF:
      return ScalarOp::kMaximumF;
  }
  llvm_unreachable("all kinds are listed");
}

bool IsFloatArithmetic(ScalarOp op) { return op >= ScalarOp::kAddF; }

// Combines `operand` into the element of `initial` that `map` gives, for each
// enabled point of the loops in turn.
template <typename Op>
absl::Status Reduce(Executor& executor, Op op, llvm::ArrayRef<int64_t> bounds,
                    mlir::AffineMap map, Term initial,
                    absl::FunctionRef<Term(TermSpan point)> operand) {
  Graph& graph = executor.graph();
  const ScalarOp combiner = CombinerOf(op.getKind(), initial.sort());
  if (IsFloatArithmetic(combiner) != initial.sort().IsFloat())
    return Unsupported("its kind does not fit its type");
  const Terms extents = Constants(graph, bounds);
  const Terms point = FreshIndex(graph, extents.size());
  const Terms index = ApplyMap(executor, map, point);
  const Term accumulator = graph.Variable(initial.sort());
  const Executor::Scope each_point(executor, point, extents);
  const Term combined =
      Compute({combiner, FlagsOf(op)}, {accumulator, operand(point)});
  const Term step =
      Ite(IsEnabled(executor, MaskOf(op), point), combined, accumulator);
  BindArray(executor, op->getResult(0),
            Lambda(index, ShapeOf(initial),
                   FoldOver(point, extents, index, accumulator,
                            Read(initial, index), step)));
  return absl::OkStatus();
}

// Without an accumulator, the lowering starts a float sum from +0 and the
// folders from the first lane. A proof must hold for either choice.
Term FirstValue(Graph& graph, ScalarOp combiner, Sort sort) {
  const Term neutral = NeutralElement(graph, combiner, sort);
  if (!neutral || combiner != ScalarOp::kAddF) return neutral;
  const Term choice =
      Input(graph, Sort::Bits(1), -1 - graph.NameNumber("sums start from +0"));
  return Ite(AsCondition(Read(choice, {})), graph.Constant(sort, 0), neutral);
}

absl::Status RunReduction(Executor& executor, vector::ReductionOp op) {
  Graph& graph = executor.graph();
  const Sort sort = SortOf(op.getType());
  const ScalarOp combiner = CombinerOf(op.getKind(), sort);
  if (!op.getAcc() && (FlagsOf(op) & kPoisonFlags) != 0) {
    return Unsupported("its neutral element would break its own flags");
  }
  const Term start = op.getAcc() ? executor.TermOf(op.getAcc())
                                 : FirstValue(graph, combiner, sort);
  if (!start) return Unsupported("its type has no neutral element");
  const mlir::VectorType type = op.getSourceVectorType();
  return Reduce(executor, op, type.getShape(),
                mlir::AffineMap::get(type.getRank(), 0, op.getContext()),
                Singleton(start), [&](TermSpan point) {
                  return Read(executor.TermOf(op.getVector()), point);
                });
}

absl::Status RunMultiReduction(Executor& executor,
                               vector::MultiDimReductionOp op) {
  llvm::SmallBitVector reduced(op.getSourceVectorType().getRank());
  for (int64_t dimension : op.getReductionDims()) reduced.set(dimension);
  const mlir::VectorType type = op.getSourceVectorType();
  return Reduce(
      executor, op, type.getShape(),
      mlir::AffineMap::getMultiDimIdentityMap(type.getRank(), op.getContext())
          .dropResults(reduced),
      AsArray(executor, op.getAcc()), [&](TermSpan point) {
        return Read(executor.TermOf(op.getSource()), point);
      });
}

absl::Status RunContraction(Executor& executor, vector::ContractionOp op) {
  const Sort sort = SortOf(op.getAccType());
  const auto maps = op.getIndexingMapsArray();
  llvm::SmallVector<int64_t> bounds(maps[0].getNumDims());
  for (size_t i : {0, 1}) {
    const auto type = mlir::cast<mlir::VectorType>(op.getOperand(i).getType());
    if (SortOf(type).kind != sort.kind || SortOf(type).width > sort.width) {
      return Unsupported("its operands do not widen to its accumulator");
    }
    for (auto [d, size] : llvm::enumerate(type.getShape()))
      bounds[maps[i].getDimPosition(d)] = size;
  }
  return Reduce(
      executor, op, bounds, maps[2], AsArray(executor, op.getAcc()),
      [&](TermSpan point) {
        Terms factors;
        for (size_t i : {0, 1}) {
          const Term factor = Read(executor.TermOf(op.getOperand(i)),
                                   ApplyMap(executor, maps[i], point));
          factors.push_back(factor.sort() == sort
                                ? factor
                                : Compute({sort.IsFloat() ? ScalarOp::kResizeF
                                                          : ScalarOp::kResizeS},
                                          sort, {factor}));
        }
        return Compute({CombinerOf(vector::CombiningKind::MUL, sort)}, factors);
      });
}

// With a float accumulator to add to, the dialect makes it a fused
// multiply-add.
Term OuterProduct(Executor& executor, vector::OuterProductOp op) {
  const Sort sort = SortOf(op.getType());
  const Terms shape =
      Constants(executor.graph(), op.getResultVectorType().getShape());
  const Terms lane = FreshIndex(executor.graph(), shape.size());
  const Executor::Scope each_lane(executor, lane, shape);
  const Term a = Read(executor.TermOf(op.getLhs()), {lane[0]});
  const Term b =
      Read(AsArray(executor, op.getRhs()), TermSpan(lane).subspan(1));
  const Term product =
      Compute({CombinerOf(vector::CombiningKind::MUL, sort)}, {a, b});
  if (!op.getAcc()) return Lambda(lane, shape, product);
  const Term c = Read(executor.TermOf(op.getAcc()), lane);
  const ScalarOp combiner = CombinerOf(op.getKind(), sort);
  const Term combined = combiner == ScalarOp::kAddF
                            ? Compute({ScalarOp::kFma}, {a, b, c})
                            : Compute({combiner}, {c, product});
  return Lambda(lane, shape,
                Ite(IsEnabled(executor, MaskOf(op), lane), combined, c));
}

}  // namespace

void AddVectorReductions(OpTable& table) {
  table.Add(RunReduction);
  table.Add(RunMultiReduction);
  table.Add(RunContraction);
  table.Add(OuterProduct);
}

}  // namespace tileproof::prover
