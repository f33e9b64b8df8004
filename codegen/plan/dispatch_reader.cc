#include "codegen/plan/dispatch_reader.h"

#include <utility>
#include <vector>

#include "codegen/op_error.h"
#include "codegen/plan/contraction.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

namespace memref = ::mlir::memref;
namespace tensor = ::mlir::tensor;
using ::mlir::linalg::FillOp;
using ::mlir::linalg::LinalgOp;
using ::mlir::scf::ForOp;
using Loop = TileProgram::Loop;

mlir::Value BeforeCasts(mlir::Value value) {
  while (llvm::isa_and_present<tensor::CastOp, memref::CastOp>(
      value.getDefiningOp())) {
    value = value.getDefiningOp()->getOperand(0);
  }
  return value;
}

// Whether the iterations of `loop` cut [0, extent) into these tiles.
bool Partitions(const Loop& loop, const Formula& extent, const Formula& offset,
                const Formula& size) {
  return loop.lower == 0 && loop.upper == extent && offset == loop.Counter() &&
         (size == Min(loop.step, extent - offset) ||
          (size == 1 && loop.step == 1));
}

class DispatchReader {
 public:
  DispatchReader(tp::DispatchOp dispatch, Evaluator& evaluator)
      : dispatch_(dispatch), evaluator_(evaluator) {}

  absl::StatusOr<TileProgram> Read(const std::optional<View>& result) && {
    TP_RETURN_IF_ERROR(DefineGrid());
    TP_RETURN_IF_ERROR(Visit(dispatch_.getBody().front()));
    TP_RETURN_IF_ERROR(result ? TraceTensor(*result) : TraceMemref());
    std::vector<Loop> loops = LoopsAround(op_);
    for (const auto& [op, slice] : slices_) {
      TP_RETURN_IF_ERROR(TakeParallelLoops(op, slice, loops));
      initial_ = initial_.Sliced(slice);
      output_ = output_.Sliced(slice);
    }
    program_.reduction_loops = std::move(loops);
    TP_RETURN_IF_ERROR(
        ReadContraction(op_, evaluator_, initial_, output_, program_));
    return std::move(program_);
  }

 private:
  absl::Status DefineGrid() {
    for (mlir::Operation& op : dispatch_.getCount().front()) {
      evaluator_.Visit(&op);
    }
    for (int axis = 0; axis < 3; ++axis) {
      Formula& count = program_.workgroup_counts[axis];
      TP_ASSIGN_OR_RETURN(
          count, evaluator_.Number(dispatch_.getCountsOp().getOperand(axis)));
      evaluator_.Define(dispatch_.getWorkgroupCounts()[axis], count);
      evaluator_.Define(dispatch_.getWorkgroupIds()[axis],
                        Formula::Counter(axis, 0, count, 1));
    }
    for (auto [out, initial] : llvm::zip_equal(dispatch_.getRegionOutArgs(),
                                               dispatch_.getOutputs())) {
      evaluator_.Define(out, evaluator_.Of(initial));
    }
    return absl::OkStatus();
  }

  absl::Status Visit(mlir::Block& block) {
    for (mlir::Operation& op : block.without_terminator()) {
      evaluator_.Visit(&op);
      if (auto loop = llvm::dyn_cast<ForOp>(op)) {
        TP_RETURN_IF_ERROR(Visit(loop));
      } else if (!mlir::isMemoryEffectFree(&op)) {
        writes_.push_back(&op);
      }
    }
    return absl::OkStatus();
  }

  absl::Status Visit(ForOp op) {
    TP_ASSIGN_OR_RETURN(const std::vector<Formula> range,
                        evaluator_.Numbers({op.getLowerBound(),
                                            op.getUpperBound(), op.getStep()}));
    if (!op.getInductionVar().getType().isIndex() || op.getNumResults() > 1 ||
        !(range[2].AsConstant() > 0)) {
      return OpError(op,
                     "needs an index with a constant positive step, and "
                     "may carry one tensor");
    }
    const Loop loop = {program_.counters++, range[0], range[1], range[2]};
    loops_[op] = loop;
    evaluator_.Define(op.getInductionVar(), loop.Counter());
    for (auto [carried, result] :
         llvm::zip_equal(op.getRegionIterArgs(), op.getResults())) {
      evaluator_.Define(carried, evaluator_.Of(result));
    }
    return Visit(*op.getBody());
  }

  absl::Status TraceTensor(const View& result) {
    if (!writes_.empty()) {
      return OpError(writes_[0], "cannot be compiled in a dispatch on tensors");
    }
    const auto commits = dispatch_.getCommitOp().getYieldingOps();
    if (!llvm::hasSingleElement(commits)) {
      return OpError(dispatch_, "must commit exactly one tile");
    }
    auto commit = llvm::cast<tensor::ParallelInsertSliceOp>(*commits.begin());
    TP_ASSIGN_OR_RETURN(const Slice slice, evaluator_.SliceOf(commit));
    output_ = result.Sliced(slice);
    TP_ASSIGN_OR_RETURN(mlir::Value start, TraceUpdate(commit.getSource()));
    TP_ASSIGN_OR_RETURN(initial_, evaluator_.ViewOf(start));
    if (!op_ && slices_.empty()) op_ = start.getDefiningOp<FillOp>();
    if (op_) return absl::OkStatus();
    return OpError(start.getDefiningOp() ? start.getDefiningOp() : dispatch_,
                   "cannot be compiled");
  }

  // Follows a tensor back through updates in place, to the one that they start
  // from.
  absl::StatusOr<mlir::Value> TraceUpdate(mlir::Value updated) {
    updated = BeforeCasts(updated);
    if (auto loop = updated.getDefiningOp<ForOp>()) {
      TP_ASSIGN_OR_RETURN(const mlir::Value start,
                          TraceUpdate(loop.getYieldedValues()[0]));
      if (start != loop.getRegionIterArg(0)) {
        return OpError(loop, "must update the tensor that it carries, once");
      }
      return BeforeCasts(loop.getInitArgs()[0]);
    }
    if (auto insert = updated.getDefiningOp<tensor::InsertSliceOp>()) {
      return TraceInsert(insert);
    }
    auto op = updated.getDefiningOp<LinalgOp>();
    if (!op || llvm::isa<FillOp>(op)) return updated;
    op_ = op;
    return BeforeCasts(op.getDpsInits()[0]);
  }

  absl::StatusOr<mlir::Value> TraceInsert(tensor::InsertSliceOp insert) {
    TP_ASSIGN_OR_RETURN(const Slice slice, evaluator_.SliceOf(insert));
    slices_.emplace_back(insert, slice);
    TP_ASSIGN_OR_RETURN(mlir::Value start, TraceUpdate(insert.getSource()));
    if (auto extract = start.getDefiningOp<tensor::ExtractSliceOp>();
        extract && extract.getSource() == insert.getDest()) {
      TP_ASSIGN_OR_RETURN(const Slice read, evaluator_.SliceOf(extract));
      if (read == slice) return BeforeCasts(insert.getDest());
    }
    return OpError(insert, "must put back an update of the slice it replaces");
  }

  absl::Status TraceMemref() {
    if (writes_.empty()) return OpError(dispatch_, "writes nothing");
    auto fill = llvm::dyn_cast<FillOp>(writes_[0]);
    if (fill && fill->getParentOp() != dispatch_) fill = nullptr;
    op_ = llvm::dyn_cast<LinalgOp>(writes_.back());
    if (!op_ || !op_.hasPureBufferSemantics() ||
        writes_.size() > (fill ? 2 : 1) ||
        (op_ != fill && llvm::isa<FillOp>(op_))) {
      return OpError(writes_.back(),
                     "cannot be compiled: a dispatch may hold a "
                     "fill and then one contraction");
    }
    mlir::Value tile = BeforeCasts(op_.getDpsInits()[0]);
    while (auto part = tile.getDefiningOp<memref::SubViewOp>()) {
      if (fill ? tile == BeforeCasts(fill.output()) : !IsInLoop(part)) break;
      TP_ASSIGN_OR_RETURN(const Slice slice, evaluator_.SliceOf(part));
      slices_.emplace(slices_.begin(), part, slice);
      tile = BeforeCasts(part.getSource());
    }
    if (fill ? tile != BeforeCasts(fill.output()) : IsInLoop(tile)) {
      return OpError(op_,
                     "must update slices of one tile, which is the one "
                     "that any fill writes");
    }
    TP_ASSIGN_OR_RETURN(output_, evaluator_.ViewOf(tile));
    TP_ASSIGN_OR_RETURN(initial_, fill ? evaluator_.ViewAfter(fill) : output_);
    if (output_.contents == View::kBuffer) return absl::OkStatus();
    return OpError(op_, "must write an argument or an allocation");
  }

  static bool IsInLoop(mlir::Value value) {
    return llvm::isa<ForOp>(value.getParentBlock()->getParentOp());
  }

  std::vector<Loop> LoopsAround(mlir::Operation* op) const {
    std::vector<Loop> loops;
    while ((op = op->getParentOfType<ForOp>())) {
      loops.insert(loops.begin(), loops_.at(op));
    }
    return loops;
  }

  // Each dimension of `slice` must be whole, or be cut up by one of `loops`.
  absl::Status TakeParallelLoops(mlir::Operation* op, const Slice& slice,
                                 std::vector<Loop>& loops) {
    std::vector<Loop>& parallel = program_.parallel_loops;
    for (auto [offset, size, step, dim] : llvm::zip_equal(
             slice.offsets, slice.sizes, slice.steps, output_.dims)) {
      if (step == 1 && offset == 0 && size == dim.size) continue;
      auto cut = llvm::find_if(loops, [&](const Loop& loop) {
        return Partitions(loop, dim.size, offset, size);
      });
      if (step != 1 || cut == loops.end()) {
        return OpError(op,
                       "takes tiles that are not seen to cover the "
                       "workgroup's output exactly once");
      }
      parallel.push_back(*cut);
      loops.erase(cut);
    }
    // Loops are numbered from the outside in.
    std::ranges::sort(parallel, {}, &Loop::number);
    return absl::OkStatus();
  }

  tp::DispatchOp dispatch_;
  Evaluator& evaluator_;
  TileProgram program_;
  llvm::DenseMap<mlir::Operation*, Loop> loops_;
  std::vector<mlir::Operation*> writes_;

  // `op_` updates what `slices_`, one after another, take from the workgroup's
  // tile, which holds `initial_` at first and ends up in `output_`.
  LinalgOp op_;
  std::vector<std::pair<mlir::Operation*, Slice>> slices_;
  View initial_;
  View output_;
};

}  // namespace

absl::StatusOr<TileProgram> ReadDispatch(tp::DispatchOp dispatch,
                                         Evaluator& evaluator,
                                         const std::optional<View>& result) {
  return DispatchReader(dispatch, evaluator).Read(result);
}

}  // namespace tileproof
