#include "verify/semantics/structured.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "support/status_macros.h"
#include "verify/loops/coupled.h"
#include "verify/semantics/affine_maps.h"
#include "verify/semantics/control.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/shapes.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

bool IsMemref(mlir::Value value) {
  return mlir::isa<mlir::MemRefType>(value.getType());
}

class StructuredOp {
 public:
  StructuredOp(Executor& executor, mlir::linalg::LinalgOp op)
      : executor_(executor),
        graph_(executor.graph()),
        op_(op),
        maps_(op.getIndexingMapsArray()),
        inputs_(op.getNumDpsInputs()),
        outputs_(op.getDpsInits()) {}

  absl::Status Run() {
    TP_RETURN_IF_ERROR(FindExtents());
    if (IsPointwise()) {
      const Executor::Mark before = executor_.MarkState();
      TP_ASSIGN_OR_RETURN(std::optional<Terms> arrays, RunPointwise());
      if (arrays) return Finish(*arrays);
      executor_.Rewind(before);
    }
    executor_.RecordLoops({.counts = extents_});
    return RunAsLoops();
  }

 private:
  // Each loop is as long as every dimension that it indexes directly.
  absl::Status FindExtents() {
    extents_.resize(op_.getNumLoops());
    Terms agree;
    for (auto [operand, map] : llvm::zip(op_->getOperands(), maps_)) {
      if (map.getNumSymbols() > 0) return Unsupported("its maps have symbols");
      if (!IsShaped(operand)) continue;
      const Terms shape = executor_.Shape(operand);
      for (auto [size, result] : llvm::zip(shape, map.getResults())) {
        auto loop = mlir::dyn_cast<mlir::AffineDimExpr>(result);
        if (!loop) continue;
        Term& extent = extents_[loop.getPosition()];
        if (!extent) extent = size;
        agree.push_back(Equal(extent, size));
      }
    }
    if (absl::c_linear_search(extents_, Term())) {
      return Unsupported("no operand gives the length of one of its loops");
    }
    executor_.Require(All(graph_, agree), "its operands' shapes agree");
    extents_ = executor_.facts().Simplify(extents_);
    for (auto [operand, map] : llvm::zip(op_->getOperands(), maps_)) {
      if (!map.isProjectedPermutation())
        RequireRoom(map, executor_.Shape(operand));
    }
    return absl::OkStatus();
  }

  // A compound index must be in bounds over the loops that it uses, even where
  // another loop is empty, as the op's verifier asks of static shapes.
  void RequireRoom(mlir::AffineMap map, TermSpan shape) {
    const Terms point = FreshIndex(graph_, extents_.size());
    for (auto [i, result] : llvm::enumerate(map.getResults())) {
      if (mlir::isa<mlir::AffineDimExpr>(result)) continue;
      Terms used;
      Terms extents;
      for (size_t loop = 0; loop < point.size(); ++loop) {
        if (!result.isFunctionOfDim(loop)) continue;
        used.push_back(point[loop]);
        extents.push_back(extents_[loop]);
      }
      const mlir::AffineMap index = map.getSliceMap(i, 1);
      // What a source needs at each point is no fact, but this instance is.
      if (executor_.role() == Role::kSource) {
        Terms last;
        for (Term extent : extents_) last.push_back(extent - 1);
        executor_.Require(
            Implies(AllPositive(graph_, extents),
                    Less(ApplyMap(executor_, index, last)[0], shape[i])),
            "the access is in bounds");
      }
      const Executor::Scope each_point(executor_, used, extents);
      RequireInBounds(executor_, ApplyMap(executor_, index, point), {shape[i]});
    }
  }

  static bool IsShaped(mlir::Value operand) {
    return mlir::isa<mlir::RankedTensorType, mlir::MemRefType>(
        operand.getType());
  }

  bool IsReduced(unsigned loop) const {
    return !maps_[inputs_].isFunctionOfDim(loop);
  }

  // Whether each output element has its own iterations, which no other reads.
  bool IsPointwise() {
    if (outputs_.empty()) return false;
    const mlir::AffineMap first = maps_[inputs_];
    for (mlir::AffineMap map : llvm::drop_begin(maps_, inputs_)) {
      if (!map.isProjectedPermutation() ||
          map.getNumResults() != first.getNumResults() ||
          !llvm::all_of(map.getResults(), [&](mlir::AffineExpr result) {
            return llvm::is_contained(first.getResults(), result);
          })) {
        return false;
      }
    }
    const bool on_buffers = llvm::any_of(outputs_, IsMemref);
    const bool body_is_plain = llvm::all_of(*op_.getBlock(), [&](auto& nested) {
      return mlir::isMemoryEffectFree(&nested) ||
             (!on_buffers &&
              mlir::hasSingleEffect<mlir::MemoryEffects::Read>(&nested));
    });
    return body_is_plain && !OutputsAlias(first.isPermutation());
  }

  bool OutputsAlias(bool may_update_in_place) {
    for (size_t out = inputs_; out < maps_.size(); ++out) {
      if (!IsMemref(op_->getOperand(out))) continue;
      const View written = executor_.ViewOf(op_->getOperand(out));
      for (size_t other = 0; other < out; ++other) {
        if (!IsMemref(op_->getOperand(other))) continue;
        const View view = executor_.ViewOf(op_->getOperand(other));
        if (view.buffer == written.buffer &&
            !(may_update_in_place && other < inputs_ &&
              maps_[other] == maps_[out] &&
              IsSameView(view, written, executor_.facts()))) {
          return true;
        }
      }
    }
    return false;
  }

  Term ArrayOf(mlir::Value operand) {
    return IsMemref(operand) ? Contents(executor_, executor_.ViewOf(operand))
                             : executor_.TermOf(operand);
  }

  Terms Locate(size_t operand, TermSpan point) {
    return ApplyMap(executor_, maps_[operand], point);
  }

  Terms ReadInputs(TermSpan point) {
    Terms values;
    for (auto [i, input] : llvm::enumerate(op_.getDpsInputs())) {
      values.push_back(IsShaped(input) ? Read(ArrayOf(input), Locate(i, point))
                                       : executor_.TermOf(input));
    }
    return values;
  }

  // Runs the body at a point of the loops, on these values of the operands.
  absl::StatusOr<Terms> RunBody(TermSpan point, TermSpan inputs,
                                TermSpan current) {
    for (auto [i, input] : llvm::enumerate(op_.getDpsInputs())) {
      if (IsMemref(input))
        Touch(executor_, executor_.ViewOf(input), Locate(i, point), false);
    }
    std::vector<Datum> arguments(inputs.begin(), inputs.end());
    arguments.insert(arguments.end(), current.begin(), current.end());
    // The body of linalg.map takes no output.
    arguments.resize(op_.getBlock()->getNumArguments());
    op_.getBlock()->walk([&](mlir::linalg::IndexOp index) {
      if (index->getParentOp() == op_)
        executor_.BindIndex(index, point[index.getDim()]);
    });
    TP_ASSIGN_OR_RETURN(
        std::vector<Datum> yielded,
        executor_.RunBlock(*op_.getBlock(), std::move(arguments)));
    Terms values;
    for (const Datum& datum : yielded) values.push_back(std::get<Term>(datum));
    return values;
  }

  static bool AreCoupled(TermSpan values, TermSpan current) {
    return llvm::any_of(llvm::enumerate(values), [&](auto value) {
      return llvm::any_of(current, [&](Term other) {
        return other != current[value.index()] && value.value().Mentions(other);
      });
    });
  }

  bool HasLongReduction() {
    int64_t points = 1;
    for (auto [loop, extent] : llvm::enumerate(extents_)) {
      if (!IsReduced(loop)) continue;
      if (!extent.AsConstant() || extent.value() > kLongestCoupledUnrolling) {
        return true;
      }
      points *= extent.value();
      if (points > kLongestCoupledUnrolling) return true;
    }
    return false;
  }

  Terms FoldCoupled(TermSpan point, Terms current, TermSpan initial,
                    Terms values) {
    for (size_t loop = point.size(); loop-- > 0;) {
      if (!IsReduced(loop)) continue;
      Terms outer;
      for (Term inner : current) outer.push_back(graph_.Variable(inner.sort()));
      values =
          FoldTogether(point[loop], current, extents_[loop], outer, values);
      current = outer;
    }
    for (Term& value : values) value = Substitute(value, current, initial);
    return values;
  }

  // Gives no answer if a short reduction reads another output's.
  absl::StatusOr<std::optional<Terms>> RunPointwise() {
    const Terms point = FreshIndex(graph_, extents_.size());
    bool reduces = !maps_[inputs_].isPermutation();
    DemandParallelLoopsApart();
    Terms initial;
    Terms current;
    for (auto [i, output] : llvm::enumerate(outputs_)) {
      initial.push_back(Read(ArrayOf(output), Locate(inputs_ + i, point)));
      current.push_back(reduces ? graph_.Variable(initial[i].sort())
                                : initial[i]);
    }
    const Terms inputs = ReadInputs(point);
    executor_.RecordLoops(
        {.counts = extents_, .point = point, .inputs = inputs});
    const Executor::Scope each_point(executor_, point, extents_);
    TP_ASSIGN_OR_RETURN(Terms values, RunBody(point, inputs, current));
    if (reduces && AreCoupled(values, current)) {
      // The general case unrolls short loops, which then match in any tiling.
      if (!HasLongReduction()) return std::nullopt;
      values = FoldCoupled(point, current, initial, values);
      reduces = false;
    }
    Terms arrays;
    for (auto [i, output] : llvm::enumerate(outputs_)) {
      const Terms index = Locate(inputs_ + i, point);
      if (IsMemref(output))
        Touch(executor_, executor_.ViewOf(output), index, true);
      Term element = values[i];
      if (reduces) {
        element =
            FoldOver(point, extents_, index, current[i], initial[i], element);
      }
      // Within a loop it is required, but not known, that they agree.
      const Terms shape = Locate(inputs_ + i, extents_),
                  own = executor_.Shape(output);
      const bool differs =
          !IsMemref(output) &&
          !executor_.facts().Implies(AllEqual(graph_, shape, own));
      arrays.push_back(Lambda(index, differs ? own : shape, element));
    }
    return arrays;
  }

  void DemandParallelLoopsApart() {
    for (auto [loop, type] : llvm::enumerate(op_.getIteratorTypesArray())) {
      if (type != mlir::utils::IteratorType::parallel || !IsReduced(loop))
        continue;
      executor_.Demand(Implies(AllPositive(graph_, extents_),
                               LessEqual(extents_[loop], graph_.Int(1))),
                       "no two of its parallel iterations write one element");
    }
  }

  absl::Status Finish(const Terms& arrays) {
    for (auto [output, array] : llvm::zip(op_.getDpsInitsMutable(), arrays)) {
      if (IsMemref(output.get())) {
        TP_RETURN_IF_ERROR(
            Replace(executor_, executor_.ViewOf(output.get()), array));
      } else {
        executor_.Bind(op_.getTiedOpResult(&output), array);
      }
    }
    return absl::OkStatus();
  }

  // The general case: a parallel loop around the reduction loops.
  absl::Status RunAsLoops() {
    llvm::SmallVector<unsigned> parallel;
    op_.getParallelDims(parallel);
    op_.getReductionDims(reductions_);
    Terms counts;
    for (unsigned loop : parallel) counts.push_back(extents_[loop]);
    Terms tensors;
    for (mlir::Value output : outputs_) {
      if (!IsMemref(output)) tensors.push_back(executor_.TermOf(output));
    }
    Terms point(extents_.size());
    TP_ASSIGN_OR_RETURN(
        tensors,
        RunParallel(executor_, op_, counts, tensors,
                    [&](const LoopIteration& iteration) {
                      for (auto [i, loop] : llvm::enumerate(parallel)) {
                        point[loop] = iteration.counters[i];
                      }
                      objects_ = iteration.objects;
                      return RunReductions(0, point, iteration.arrays);
                    }));
    executor_.Bind(op_->getResults(), {tensors.begin(), tensors.end()});
    return absl::OkStatus();
  }

  absl::StatusOr<Terms> RunReductions(size_t depth, Terms& point,
                                      const Terms& tensors) {
    if (depth == reductions_.size()) return RunPoint(point, tensors);
    const unsigned loop = reductions_[depth];
    return RunSequential(executor_, op_, extents_[loop], tensors,
                         [&](const LoopIteration& iteration) {
                           point[loop] = iteration.counters[0];
                           return RunReductions(depth + 1, point,
                                                iteration.arrays);
                         });
  }

  absl::StatusOr<Terms> RunPoint(TermSpan point, Terms tensors) {
    std::vector<Terms> indices;
    Terms current;
    size_t tensor = 0;
    for (auto [i, output] : llvm::enumerate(outputs_)) {
      indices.push_back(Locate(inputs_ + i, point));
      current.push_back(Read(
          IsMemref(output) ? ArrayOf(output) : tensors[tensor++], indices[i]));
    }
    TP_ASSIGN_OR_RETURN(Terms values,
                        RunBody(point, ReadInputs(point), current));
    tensor = 0;
    for (auto [output, index, value] : llvm::zip(outputs_, indices, values)) {
      if (IsMemref(output)) {
        TP_RETURN_IF_ERROR(
            Store(executor_, executor_.ViewOf(output), index, value));
        continue;
      }
      executor_.RecordAccess(objects_[tensor], index, /*writes=*/true);
      tensors[tensor] =
          Insert(Singleton(value), tensors[tensor], Point(graph_, index));
      ++tensor;
    }
    return tensors;
  }

  Executor& executor_;
  Graph& graph_;
  mlir::linalg::LinalgOp op_;
  const llvm::SmallVector<mlir::AffineMap> maps_;
  const size_t inputs_;
  const mlir::ValueRange outputs_;
  Terms extents_;
  llvm::SmallVector<unsigned> reductions_;
  Terms objects_;
};

}  // namespace

absl::Status RunStructured(Executor& executor, mlir::linalg::LinalgOp op) {
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<mlir::VectorType>)) {
    return Unsupported("it has no semantics on vectors here");
  }
  return StructuredOp(executor, op).Run();
}

}  // namespace tileproof::prover
