// The scf dialect, cf.assert, and tp.dispatch, which is a forall over
// workgroups.

#include "mlir/Dialect/SCF/IR/SCF.h"

#include <vector>

#include "absl/functional/function_ref.h"
#include "ir/tp_ops.h"
#include "llvm/Support/MathExtras.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "support/status_macros.h"
#include "verify/semantics/control.h"
#include "verify/semantics/grid_digits.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/shapes.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

namespace scf = mlir::scf;

absl::Status RunFor(Executor& executor, scf::ForOp op) {
  const Term lower = executor.Index(op.getLowerBound());
  const Term upper = executor.Index(op.getUpperBound());
  const Term step = executor.Index(op.getStep());
  if (auto type = mlir::dyn_cast<mlir::IntegerType>(op.getStep().getType())) {
    if (type.getWidth() > 32 && type.getWidth() != 64) {
      return Unsupported("its variable's width has no semantics here");
    }
    const Term largest = executor.graph().Int(llvm::maxIntN(type.getWidth()));
    if (!step.IsConstant(1)) {
      // The first case is only the easiest to prove.
      const Term end = lower + CeilDiv(upper - lower, step) * step;
      executor.Demand(Any(executor.graph(),
                          {LessEqual(upper - 1, largest - step),
                           LessEqual(upper, lower), LessEqual(end, largest)}),
                      "its variable does not wrap");
    }
  }
  return RunForLoop(executor, op, lower, upper, step, op.getInitArgs());
}

absl::Status RunIf(Executor& executor, scf::IfOp op) {
  return RunBranch(executor, op,
                   executor.Condition(executor.TermOf(op.getCondition())));
}

// Applies an iteration's parallel_insert_slice ops to its shared tensors.
absl::StatusOr<Terms> Commit(Executor& executor, mlir::Block& insertions,
                             mlir::ValueRange shared,
                             const LoopIteration& iteration) {
  Terms arrays = iteration.arrays;
  mlir::Operation* const loop = executor.op();
  std::vector<std::pair<size_t, Window>> written;
  for (mlir::Operation& op : insertions) {
    executor.Blame(&op);
    auto insertion = mlir::dyn_cast<mlir::tensor::ParallelInsertSliceOp>(op);
    const size_t i =
        insertion ? llvm::find(shared, insertion.getDest()) - shared.begin()
                  : 0;
    if (!insertion || i == shared.size())
      return Unsupported("it has no semantics here");
    TP_ASSIGN_OR_RETURN(
        Window window,
        InsertionWindow(executor, insertion, insertion.getSource(),
                        executor.Shape(shared[i])));
    arrays[i] =
        Insert(executor.TermOf(insertion.getSource()), arrays[i], window);

    const Terms index = FreshIndex(executor.graph(), window.shape.size());
    const Executor::Scope each_element(executor, index, window.shape);
    const Terms element = window.to_base(index);
    executor.RecordAccess(iteration.objects[i], element, /*writes=*/true);
    // The insertions of one iteration have no order among themselves either.
    for (const auto& [j, earlier] : written) {
      if (j != i) continue;
      executor.Demand(Not(earlier.from_base(element).inside),
                      "it overlaps no other insertion");
    }
    written.emplace_back(i, window);
  }
  executor.Blame(loop);
  return arrays;
}

// Runs a parallel loop whose block ends in insertions into `shared`.
absl::Status RunGrid(
    Executor& executor, mlir::Operation* op, TermSpan counts,
    mlir::ValueRange outputs, mlir::ValueRange shared,
    absl::FunctionRef<void(TermSpan counters)> bind_variables) {
  mlir::Block& block = op->getRegions().back().front();
  Terms initial;
  for (mlir::Value output : outputs) initial.push_back(executor.TermOf(output));
  const GridDigits digits(executor, block, counts, bind_variables);
  const auto body =
      [&](const LoopIteration& iteration) -> absl::StatusOr<Terms> {
    bind_variables(digits.CountersAt(iteration.counters));
    executor.Bind(shared, {iteration.arrays.begin(), iteration.arrays.end()});
    TP_RETURN_IF_ERROR(executor.RunBody(block));
    if (block.back().getNumRegions() == 0) return Terms();
    return Commit(executor, block.back().getRegion(0).front(), shared,
                  iteration);
  };
  TP_ASSIGN_OR_RETURN(
      Terms arrays, RunParallel(executor, op, digits.counts(), initial, body));
  executor.Bind(op->getResults(), {arrays.begin(), arrays.end()});
  return absl::OkStatus();
}

// The variables of an scf.forall or scf.parallel.
class Nest {
 public:
  Nest(Executor& executor, mlir::LoopLikeOpInterface op)
      : executor_(executor),
        variables_(*op.getLoopInductionVars()),
        lower_(executor.Indices(*op.getLoopLowerBounds())),
        steps_(executor.Indices(*op.getLoopSteps())) {
    const Terms upper = executor.Indices(*op.getLoopUpperBounds());
    for (size_t i = 0; i < upper.size(); ++i) {
      counts_.push_back(TripCount(executor, lower_[i], upper[i], steps_[i]));
    }
    executor.RecordLoops({.counts = counts_});
  }

  const Terms& counts() const { return counts_; }

  // Binds them.
  void operator()(TermSpan counters) const {
    for (auto [i, variable] : llvm::enumerate(variables_)) {
      executor_.BindIndex(variable, lower_[i] + counters[i] * steps_[i]);
    }
  }

 private:
  Executor& executor_;
  llvm::SmallVector<mlir::Value> variables_;
  Terms lower_;
  Terms steps_;
  Terms counts_;
};

absl::Status RunForall(Executor& executor, scf::ForallOp op) {
  const Nest nest(executor, op);
  return RunGrid(executor, op, nest.counts(), op.getOutputs(),
                 op.getRegionOutArgs(), nest);
}

// It is run once, apart from the loop, which may have no trips.
absl::StatusOr<Combiner> ReadCombiner(Executor& executor, mlir::Block& block) {
  const mlir::Type type = block.getArgument(0).getType();
  const auto is_plain = [&](mlir::Operation& op) {
    return op.getNumRegions() == 0 && mlir::isPure(&op) &&
           llvm::all_of(op.getOperands(), [&](mlir::Value operand) {
             return operand.getParentBlock() == &block;
           });
  };
  if (!type.isIntOrIndexOrFloat() || !llvm::all_of(block, is_plain)) {
    return Unsupported("its reduction is not a function of two scalars");
  }
  const Term total = executor.graph().Variable(SortOf(type));
  const Term value = executor.graph().Variable(SortOf(type));
  const size_t obligations = executor.obligations().size();
  const Executor::Scope apart(executor, executor.graph().Bool(true));
  TP_ASSIGN_OR_RETURN(const std::vector<Datum> yielded,
                      executor.RunBlock(block, {total, value}));
  if (executor.obligations().size() != obligations) {
    return Unsupported("its reduction may be undefined");
  }
  return Combiner{total, value, std::get<Term>(yielded[0])};
}

absl::Status RunParallelOp(Executor& executor, scf::ParallelOp op) {
  Terms initial;
  std::vector<Combiner> combiners;
  for (auto [start, region] :
       llvm::zip(op.getInitVals(), op.getBody()->back().getRegions())) {
    TP_ASSIGN_OR_RETURN(combiners.emplace_back(),
                        ReadCombiner(executor, region.front()));
    initial.push_back(executor.TermOf(start));
  }
  const Nest nest(executor, op);
  return RunReducing(executor, op, nest.counts(), initial, combiners, nest);
}

absl::Status RunWhileOp(Executor& executor, scf::WhileOp op) {
  scf::ConditionOp test = op.getConditionOp();
  const auto body = [&] {
    return executor.RunBlock(*op.getAfterBody(), executor.Get(test.getArgs()));
  };
  TP_RETURN_IF_ERROR(
      RunWhile(executor,
               {LoopCode(op), op.getBeforeBody(), test.getCondition(), body,
                op.getYieldOp().getOperands()},
               executor.Get(op.getInits())));
  executor.Bind(op.getResults(), executor.Get(test.getArgs()));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Datum>> RunCases(Executor& executor,
                                            scf::IndexSwitchOp op, Term key,
                                            unsigned first) {
  if (executor.solver().OutOfTime()) return Unsupported("time ran out");
  if (first == op.getNumCases()) {
    return executor.RunBlock(op.getDefaultBlock(), {});
  }
  return RunEither(
      executor,
      executor.facts().Simplify(
          Equal(key, executor.graph().Int(op.getCases()[first]))),
      [&] { return executor.RunBlock(op.getCaseBlock(first), {}); },
      [&] { return RunCases(executor, op, key, first + 1); });
}

absl::Status RunSwitch(Executor& executor, scf::IndexSwitchOp op) {
  TP_ASSIGN_OR_RETURN(std::vector<Datum> results,
                      RunCases(executor, op, executor.Index(op.getArg()), 0));
  executor.Bind(op.getResults(), std::move(results));
  return absl::OkStatus();
}

absl::Status RunInPlace(Executor& executor, scf::ExecuteRegionOp op) {
  TP_ASSIGN_OR_RETURN(std::vector<Datum> results,
                      RunRegion(executor, op.getRegion(), {}));
  executor.Bind(op.getResults(), std::move(results));
  return absl::OkStatus();
}

absl::Status RunAssert(Executor& executor, mlir::cf::AssertOp op) {
  executor.Require(executor.Condition(executor.TermOf(op.getArg())),
                   "its condition holds");
  return absl::OkStatus();
}

absl::Status RunDispatch(Executor& executor, tp::DispatchOp op) {
  TP_RETURN_IF_ERROR(executor.RunBody(op.getCount().front()));
  const Terms counts =
      executor.Indices(mlir::ValueRange(op.getCountsOp().getOperands()));
  executor.Require(AllNonNegative(executor.graph(), counts),
                   "its workgroup counts are not negative");
  executor.RecordLoops({.counts = counts});
  const Terms z_y_x(counts.rbegin(), counts.rend());
  return RunGrid(executor, op, z_y_x, op.getOutputs(), op.getRegionOutArgs(),
                 [&](TermSpan counters) {
                   for (size_t axis = 0; axis < counts.size(); ++axis) {
                     executor.BindIndex(op.getWorkgroupIds()[axis],
                                        counters[counts.size() - 1 - axis]);
                     executor.BindIndex(op.getWorkgroupCounts()[axis],
                                        counts[axis]);
                   }
                 });
}

}  // namespace

void AddScfOps(OpTable& table) {
  table.Add(RunFor);
  table.Add(RunIf);
  table.Add(RunForall);
  table.Add(RunParallelOp);
  table.Add(RunWhileOp);
  table.Add(RunSwitch);
  table.Add(RunInPlace);
  table.Add(RunAssert);
  table.Add(RunDispatch);
}

}  // namespace tileproof::prover
