#include "codegen/plan/dispatch_reader.h"

#include <utility>
#include <vector>

#include "codegen/op_error.h"
#include "codegen/plan/loop_nests.h"
#include "codegen/plan/node_reader.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

using ::mlir::scf::ForOp;
using ::mlir::tensor::ParallelInsertSliceOp;

class DispatchReader {
 public:
  DispatchReader(tp::DispatchOp dispatch, Evaluator& evaluator)
      : dispatch_(dispatch), evaluator_(evaluator) {}

  absl::StatusOr<TileProgram> Read(llvm::ArrayRef<View> results) && {
    TP_RETURN_IF_ERROR(DefineGrid());
    TP_RETURN_IF_ERROR(Visit(dispatch_.getBody().front()));
    TP_RETURN_IF_ERROR(results.empty() ? ReadMemrefs() : ReadTensors(results));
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
        continue;
      }
      if (!mlir::isMemoryEffectFree(&op)) writes_.push_back(&op);
      op.walk([&](mlir::Operation* nested) {
        if (llvm::isa<mlir::arith::ConstantOp, mlir::tensor::DimOp>(nested)) {
          evaluator_.Visit(nested);
        }
      });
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
    evaluator_.DefineLoop(op,
                          {program_.counters++, range[0], range[1], range[2]});
    for (auto [carried, result] :
         llvm::zip_equal(op.getRegionIterArgs(), op.getResults())) {
      evaluator_.Define(carried, evaluator_.Of(result));
    }
    return Visit(*op.getBody());
  }

  absl::Status ReadTensors(llvm::ArrayRef<View> results) {
    if (!writes_.empty()) {
      return OpError(writes_[0], "cannot be compiled in a dispatch on tensors");
    }
    auto commits = llvm::to_vector(
        dispatch_.getCommitOp().getRegion().getOps<ParallelInsertSliceOp>());
    if (commits.size() != results.size()) return BadCommits();
    mlir::Operation* last = BeforeCasts(commits[0].getSource()).getDefiningOp();
    std::vector<View> outputs;
    for (auto [i, commit] : llvm::enumerate(commits)) {
      if (!last || last->getNumResults() != commits.size() ||
          BeforeCasts(commit.getSource()) != last->getResult(i) ||
          commit.getDest() != dispatch_.getRegionOutArgs()[i]) {
        return BadCommits();
      }
      TP_ASSIGN_OR_RETURN(const Slice slice, evaluator_.SliceOf(commit));
      outputs.push_back(results[i].Sliced(slice));
    }
    TP_ASSIGN_OR_RETURN(const Update update,
                        TraceTensor(last->getResult(0), evaluator_));
    return ReadNodes(update, outputs, evaluator_, program_);
  }

  absl::Status BadCommits() const {
    return OpError(dispatch_, "must commit the results of one op, in order");
  }

  absl::Status ReadMemrefs() {
    if (writes_.empty()) return OpError(dispatch_, "writes nothing");
    TP_ASSIGN_OR_RETURN(const Update update, TraceMemref(writes_, evaluator_));
    std::vector<View> outputs;
    for (mlir::Value tile : update.tiles) {
      TP_ASSIGN_OR_RETURN(outputs.emplace_back(), evaluator_.ViewOf(tile));
      if (outputs.back().contents != View::kBuffer) {
        return OpError(update.op, "must write an argument or an allocation");
      }
    }
    TP_RETURN_IF_ERROR(ReadNodes(update, outputs, evaluator_, program_));
    if (UpdatesInPlace()) return absl::OkStatus();
    return OpError(update.op,
                   "reads the buffer that it writes, at other elements");
  }

  // Whether each thread reads, of what is written, only what it writes itself.
  bool UpdatesInPlace() {
    for (const TileProgram::Operand& output : program_.outputs) {
      for (const TileProgram::Operand* other : program_.operands()) {
        if (other->view.contents == View::kBuffer &&
            other->view.buffer == output.view.buffer &&
            (other->view.axes != output.view.axes ||
             other->strides != output.strides)) {
          return false;
        }
      }
    }
    return true;
  }

  tp::DispatchOp dispatch_;
  Evaluator& evaluator_;
  TileProgram program_;
  std::vector<mlir::Operation*> writes_;
};

}  // namespace

absl::StatusOr<TileProgram> ReadDispatch(tp::DispatchOp dispatch,
                                         Evaluator& evaluator,
                                         llvm::ArrayRef<View> results) {
  return DispatchReader(dispatch, evaluator).Read(results);
}

}  // namespace tileproof
