// The affine dialect.

#include <utility>
#include <vector>

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "support/status_macros.h"
#include "verify/semantics/affine_maps.h"
#include "verify/semantics/control.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/scalar_ops.h"
#include "verify/semantics/types.h"
#include "verify/terms/algebra.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace affine = mlir::affine;

Terms Apply(Executor& executor, mlir::AffineMap map,
            mlir::ValueRange operands) {
  return ApplyMap(executor, map, executor.Indices(operands));
}

Terms UnlessPoison(Executor& executor, mlir::ValueRange values) {
  Terms integers;
  for (mlir::Value value : values) {
    integers.push_back(executor.UnlessPoison(executor.TermOf(value)));
  }
  return integers;
}

// Dividing by poison is undefined. Only symbols can be divisors.
void UseDivisors(Executor& executor, mlir::AffineMap map,
                 mlir::ValueRange operands) {
  map.walkExprs([&](mlir::AffineExpr expression) {
    using enum mlir::AffineExprKind;
    if (!llvm::is_contained({Mod, FloorDiv, CeilDiv}, expression.getKind()))
      return;
    const mlir::AffineExpr divisor =
        mlir::cast<mlir::AffineBinaryOpExpr>(expression).getRHS();
    for (auto [i, symbol] :
         llvm::enumerate(operands.drop_front(map.getNumDims()))) {
      if (divisor.isFunctionOfSymbol(i)) executor.Index(symbol);
    }
  });
}

Term Extreme(Term (*pick)(Term, Term), const Terms& values) {
  Term extreme = values[0];
  for (Term value : values) extreme = pick(extreme, value);
  return extreme;
}

// affine.apply has one result, which is its own minimum.
template <typename Op, Term (*kPick)(Term, Term)>
absl::Status RunExtreme(Executor& executor, Op op) {
  if (op.getMap().getNumResults() == 0) return Unsupported("its map is empty");
  UseDivisors(executor, op.getMap(), op.getOperands());
  const Terms values =
      ApplyMap(executor, op.getMap(), UnlessPoison(executor, op.getOperands()));
  executor.BindIndex(op, Extreme(kPick, values), op.getOperands());
  return absl::OkStatus();
}

absl::Status RunFor(Executor& executor, affine::AffineForOp op) {
  const Term lower = Extreme(
      Max, Apply(executor, op.getLowerBoundMap(), op.getLowerBoundOperands()));
  const Term upper = Extreme(
      Min, Apply(executor, op.getUpperBoundMap(), op.getUpperBoundOperands()));
  return RunForLoop(executor, op, lower, upper,
                    executor.graph().Int(op.getStepAsInt()), op.getInits());
}

absl::Status RunParallelOp(Executor& executor, affine::AffineParallelOp op) {
  Terms initial;
  std::vector<Combiner> combiners;
  for (auto [kind, type] : llvm::zip(
           op.getReductions().getAsValueRange<mlir::arith::AtomicRMWKindAttr>(),
           op.getResultTypes())) {
    const ScalarOp combiner = CombinerOf(kind);
    const Term neutral =
        NeutralElement(executor.graph(), combiner, SortOf(type));
    if (!neutral || mlir::isa<mlir::ShapedType>(type)) {
      return Unsupported("its reduction has no semantics here");
    }
    // The dialect starts a float sum from +0.
    initial.push_back(combiner == ScalarOp::kAddF
                          ? executor.graph().Constant(SortOf(type), 0)
                          : neutral);
    const Term total = executor.graph().Variable(SortOf(type));
    const Term value = executor.graph().Variable(SortOf(type));
    combiners.push_back({total, value, Compute({combiner}, {total, value})});
  }
  const Terms steps = Constants(executor.graph(), op.getSteps());
  Terms lower;
  Terms counts;
  for (auto [i, step] : llvm::enumerate(steps)) {
    lower.push_back(Extreme(Max, Apply(executor, op.getLowerBoundMap(i),
                                       op.getLowerBoundsOperands())));
    const Term upper = Extreme(Min, Apply(executor, op.getUpperBoundMap(i),
                                          op.getUpperBoundsOperands()));
    counts.push_back(TripCount(executor, lower[i], upper, step));
  }
  const auto bind_variables = [&](TermSpan counters) {
    for (auto [i, variable] : llvm::enumerate(op.getIVs())) {
      executor.BindIndex(variable, lower[i] + counters[i] * steps[i]);
    }
  };
  return RunReducing(executor, op, counts, initial, combiners, bind_variables);
}

absl::Status RunIf(Executor& executor, affine::AffineIfOp op) {
  const mlir::IntegerSet set = op.getIntegerSet();
  Terms conditions =
      Apply(executor,
            mlir::AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                 set.getConstraints(), op.getContext()),
            op.getOperands());
  for (auto [i, condition] : llvm::enumerate(conditions)) {
    condition = set.isEq(i) ? IsZero(condition) : NonNegative(condition);
  }
  return RunBranch(
      executor, op,
      executor.facts().Simplify(All(executor.graph(), conditions)));
}

Term LoadElement(Executor& executor, affine::AffineLoadOp op) {
  return Load(executor, executor.ViewOf(op.getMemref()),
              Apply(executor, op.getMap(), op.getIndices()));
}

absl::Status RunStore(Executor& executor, affine::AffineStoreOp op) {
  return Store(executor, executor.ViewOf(op.getMemref()),
               Apply(executor, op.getMap(), op.getIndices()), op.getValue());
}

// The basis with its optional first element, which is only a hint, replaced.
Terms InnerBasis(Executor& executor,
                 llvm::ArrayRef<mlir::OpFoldResult> padded) {
  Terms basis = executor.Indices(padded.drop_front());
  basis.insert(basis.begin(), executor.graph().Int(1));
  return basis;
}

absl::Status RunDelinearize(Executor& executor,
                            affine::AffineDelinearizeIndexOp op) {
  const Terms basis = InnerBasis(executor, op.getPaddedBasis());
  executor.Require(AllPositive(executor.graph(), basis),
                   "its basis is positive");
  const Term position =
      executor.UnlessPoison(executor.TermOf(op.getLinearIndex()));
  if (mlir::OpFoldResult bound = op.getPaddedBasis()[0]) {
    executor.Demand(InRange(position, executor.Index(bound) *
                                          Product(executor.graph(), basis)),
                    "its index lies within its basis");
  }
  const Terms digits = Delinearize(position, basis);
  for (auto [result, digit] : llvm::zip(op.getResults(), digits)) {
    executor.BindIndex(result, digit, op.getLinearIndex());
  }
  return absl::OkStatus();
}

absl::Status RunLinearize(Executor& executor,
                          affine::AffineLinearizeIndexOp op) {
  Terms basis = UnlessPoison(executor, op.getDynamicBasis());
  basis = FillDynamic(executor.graph(), op.getStaticBasis(), basis);
  const Terms digits = UnlessPoison(executor, op.getMultiIndex());
  if (!op.hasOuterBound()) basis.insert(basis.begin(), digits[0] + 1);
  if (op.getDisjoint()) {
    executor.Demand(AllInRange(executor.graph(), digits, basis),
                    "its indices lie within its basis");
  }
  executor.BindIndex(op, Linearize(executor.graph(), digits, basis),
                     op->getOperands());
  return absl::OkStatus();
}

}  // namespace

void AddAffineOps(OpTable& table) {
  table.Add(RunExtreme<affine::AffineApplyOp, Min>);
  table.Add(RunExtreme<affine::AffineMinOp, Min>);
  table.Add(RunExtreme<affine::AffineMaxOp, Max>);
  table.Add(RunFor);
  table.Add(RunParallelOp);
  table.Add(RunIf);
  table.Add(LoadElement);
  table.Add(RunStore);
  table.Add(RunDelinearize);
  table.Add(RunLinearize);
}

}  // namespace tileproof::prover
