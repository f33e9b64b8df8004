#include "codegen/lowering/control_flow.h"

#include <set>
#include <vector>

#include "ir/kernel/issues.h"
#include "llvm/ADT/DenseSet.h"
#include "support/status_macros.h"

namespace tileproof::lowering {
namespace {

namespace scf = ::mlir::scf;
using Groups = std::vector<tpk::RegisterList>;

// One step back toward the op that makes `value`. Null at that op.
mlir::Value Origin(mlir::Value value) {
  if (auto argument = llvm::dyn_cast<mlir::BlockArgument>(value)) {
    auto loop = llvm::dyn_cast<scf::ForOp>(argument.getOwner()->getParentOp());
    return loop ? loop.getTiedLoopResult(argument) : nullptr;
  }
  mlir::Operation* op = value.getDefiningOp();
  if (llvm::isa<tpk::JoinOp>(op)) return op->getOperand(0);
  if (op->getNumRegions() == 0) return nullptr;
  return op->getRegion(0).front().getTerminator()->getOperand(
      llvm::cast<mlir::OpResult>(value).getResultNumber());
}

// A tile passes between blocks in the vectors in which a load or a matrix
// instruction makes it, so that nothing is unpacked and packed again.
Groups GroupsOf(mlir::Value value, const tpk::Target& target) {
  if (!tpk::LayoutOf(value.getType())) return {{0}};
  mlir::Value made = value;
  llvm::DenseSet<mlir::Value> seen;
  while (Origin(made) && seen.insert(made).second) made = Origin(made);
  if (auto load = made.getDefiningOp<tpk::SharedLoadOp>();
      load && load.crossesLanes() && load.getType() == value.getType()) {
    const Groups loaded = MatrixLoadsOf(load, target).results;
    if (!loaded.empty()) return loaded;
  } else if (auto access = made.getDefiningOp<tpk::AccessOpInterface>()) {
    const auto [dim, elements] = WidthOf(access, target);
    return tpk::RegisterGroups(value, dim, elements);
  }
  if (auto mma = made.getDefiningOp<tpk::MmaOp>();
      mma && mma.getType() == value.getType() && InstructionOf(mma, target)) {
    std::set<tpk::RegisterList> sums;
    for (const auto& issue : IssuesOf(mma, *InstructionOf(mma, target))) {
      sums.insert(issue.accumulator);
    }
    if (!sums.empty()) return {sums.begin(), sums.end()};
  }
  return tpk::RegisterGroups(value, 0, 1);
}

// Packs and unpacks the values that an op carries or yields.
class Carrier {
 public:
  Carrier(Thread& thread, mlir::Operation* op) : thread_(thread) {
    for (mlir::Value result : op->getResults()) {
      groups_.push_back(GroupsOf(result, thread.target));
    }
  }

  Registers Pack(mlir::ValueRange values) {
    Registers packed;
    for (auto [value, groups] : llvm::zip_equal(values, groups_)) {
      const Registers registers = thread_.Of(value);
      for (const auto& group : groups) {
        packed.push_back(thread_.Pack(Gather(registers, group)));
      }
    }
    return packed;
  }

  void Unpack(llvm::ArrayRef<llvm::PHINode*> packed, mlir::ValueRange values) {
    for (auto [value, groups] : llvm::zip_equal(values, groups_)) {
      Registers registers(RegisterCount(value));
      for (const auto& group : groups) {
        Scatter(thread_.Unpack(packed.consume_front()), group, registers);
      }
      thread_.values[value] = registers;
    }
  }

 private:
  Thread& thread_;
  std::vector<Groups> groups_;
};

using Merged = llvm::SmallVector<llvm::PHINode*>;

// Adds what the current block passes on to the values merged in `block`.
void Pass(Builder& b, const Registers& values, llvm::BasicBlock* block,
          Merged& merged) {
  for (auto [i, value] : llvm::enumerate(values)) {
    if (i == merged.size()) {
      merged.push_back(llvm::PHINode::Create(value->getType(), 2, "", block));
    }
    merged[i]->addIncoming(value, b.GetInsertBlock());
  }
}

}  // namespace

// if (lower < upper) do { ... } while ((counter += step) < upper);
absl::Status LowerLoop(Thread& thread, scf::ForOp loop,
                       LowerBlock lower_block) {
  Builder& b = thread.builder;
  Carrier carrier(thread, loop);
  llvm::BasicBlock* body = thread.NewBlock();
  llvm::BasicBlock* after = thread.NewBlock();
  Merged counter, carried, results;
  auto go_on = [&](llvm::Value* count, mlir::ValueRange values) {
    const Registers packed = carrier.Pack(values);
    Pass(b, {count}, body, counter);
    Pass(b, packed, body, carried);
    Pass(b, packed, after, results);
    b.CreateCondBr(b.CreateICmpSLT(count, thread.Scalar(loop.getUpperBound())),
                   body, after);
  };
  go_on(thread.Scalar(loop.getLowerBound()), loop.getInitArgs());
  b.SetInsertPoint(body);
  thread.values[loop.getInductionVar()] = {counter[0]};
  carrier.Unpack(carried, loop.getRegionIterArgs());
  TP_RETURN_IF_ERROR(lower_block(*loop.getBody()));
  go_on(b.CreateAdd(counter[0], thread.Scalar(loop.getStep())),
        loop.getYieldedValues());
  b.SetInsertPoint(after);
  carrier.Unpack(results, loop.getResults());
  return absl::OkStatus();
}

absl::Status LowerBranch(Thread& thread, scf::IfOp branch,
                         LowerBlock lower_block) {
  Builder& b = thread.builder;
  Carrier carrier(thread, branch);
  const std::array sides = {thread.NewBlock(), thread.NewBlock()};
  llvm::BasicBlock* after = thread.NewBlock();
  b.CreateCondBr(thread.Scalar(branch.getCondition()), sides[0], sides[1]);
  Merged results;
  for (auto [side, region] : llvm::zip_equal(sides, branch->getRegions())) {
    b.SetInsertPoint(side);
    for (mlir::Block& block : region) {
      TP_RETURN_IF_ERROR(lower_block(block));
      Pass(b, carrier.Pack(block.getTerminator()->getOperands()), after,
           results);
    }
    b.CreateBr(after);
  }
  b.SetInsertPoint(after);
  carrier.Unpack(results, branch.getResults());
  return absl::OkStatus();
}

}  // namespace tileproof::lowering
