// A dispatch function that reads its workgroup's id runs once for each of them.

#include <array>
#include <cstdint>
#include <map>
#include <set>

#include "ir/iree/flatten.h"
#include "ir/iree/ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/SymbolTable.h"
#include "verify/iree/parts.h"
#include "verify/site.h"

namespace tileproof::iree {
namespace {

using mlir::func::FuncOp;
using Values = llvm::SmallVector<mlir::Value, 3>;

constexpr size_t kAxes = 3;
// A bound from here up is the device's limit, and no fact about the program.
constexpr uint64_t kDeviceLimit = 65535;

// Null if the counts are open, or a loop over the workgroups is still there.
FuncOp CountsOf(FuncOp function) {
  auto counts =
      mlir::dyn_cast_if_present<FuncOp>(mlir::SymbolTable::lookupSymbolIn(
          function->getParentOp(), CountsName(function.getName())));
  const bool has_loop =
      llvm::any_of(OpsIn<mlir::scf::ForallOp>(function), IsOverWorkgroups);
  return has_loop && !ReadsGrid(function) ? nullptr : counts;
}

// Its arguments but for the device.
llvm::ArrayRef<mlir::BlockArgument> WorkloadOf(FuncOp counts) {
  return llvm::ArrayRef<mlir::BlockArgument>(counts.getArguments())
      .drop_while([](mlir::Value argument) {
        return !argument.getType().isIndex() && argument.use_empty();
      });
}

std::set<uint64_t> Ordinals(FuncOp function) {
  std::set<uint64_t> ordinals;
  function.walk(
      [&](WorkloadOrdinalOp op) { ordinals.insert(op.getOrdinal()); });
  if (FuncOp counts = CountsOf(function)) {
    for (auto [i, entry] : llvm::enumerate(WorkloadOf(counts))) {
      if (!entry.use_empty()) ordinals.insert(i);
    }
  }
  return ordinals;
}

// The ops that find the interface, and that no workgroup's id reaches. Outside
// the loop, what the source assumes of them holds for all of the target.
llvm::DenseSet<mlir::Operation*> Prologue(mlir::Block& body) {
  llvm::DenseSet<mlir::Operation*> uniform;
  auto is_root = llvm::IsaPred<AssumeIntOp, BindingSubspanOp, CountHintOp,
                               TieShapeOp, WorkloadOrdinalOp>;
  for (mlir::Operation& op : body.without_terminator()) {
    if (op.getNumRegions() == 0 && (is_root(op) || mlir::isPure(&op)) &&
        llvm::all_of(op.getOperands(), [&](mlir::Value operand) {
          return !operand.getDefiningOp() ||
                 uniform.contains(operand.getDefiningOp());
        })) {
      uniform.insert(&op);
    }
  }
  llvm::DenseSet<mlir::Operation*> prologue;
  for (mlir::Operation& op : llvm::reverse(body)) {
    if (uniform.contains(&op) &&
        (is_root(op) || llvm::any_of(op.getUsers(), [&](mlir::Operation* user) {
           return prologue.contains(user);
         }))) {
      prologue.insert(&op);
    }
  }
  return prologue;
}

class Grid {
 public:
  Grid(FuncOp function, const std::set<uint64_t>& ordinals, bool is_source)
      : function_(function),
        is_source_(is_source),
        builder_(function.getLoc(), function.front().getTerminator()) {
    for (uint64_t ordinal : ordinals) {
      workload_[ordinal] = function.front().addArgument(builder_.getIndexType(),
                                                        function.getLoc());
    }
    UpdateSignature(function);
  }

  Obstacle Open(Assumptions& assumptions) {
    function_.walk([&](WorkloadOrdinalOp op) {
      if (workload_.contains(op.getOrdinal())) {
        op.getEntryMutable().assign(workload_[op.getOrdinal()]);
      }
    });
    Obstacle obstacle;
    if (CountsOf(function_) || ReadsGrid(function_))
      obstacle = Wrap(assumptions);
    for (auto hint : OpsIn<CountHintOp>(function_)) hint.erase();
    return obstacle;
  }

 private:
  Obstacle Wrap(Assumptions& assumptions) {
    const auto prologue = Prologue(function_.front());
    llvm::SmallVector<mlir::Operation*> work;
    for (mlir::Operation& op : function_.front().without_terminator()) {
      if (!prologue.contains(&op)) work.push_back(&op);
    }
    const Values counts = Counts(prologue);
    if (counts.size() != kAxes || function_.getNumResults() > 0) {
      return Unknown{
          "its workgroup counts are not shown; print with "
          "--mlir-print-ir-module-scope",
          SiteOf(function_)};
    }
    auto loop = builder_.create<mlir::scf::ForallOp>(
        mlir::getAsOpFoldResult(Values(llvm::reverse(counts))),
        mlir::ValueRange(), std::nullopt);
    for (mlir::Operation* op : work) op->moveBefore(loop.getTerminator());
    for (auto op : OpsIn<WorkgroupIdOp>(loop)) {
      Answer(op, loop.getInductionVar(kAxes - 1 - op.getAxis()), 1,
             assumptions);
    }
    for (auto op : OpsIn<WorkgroupCountOp>(loop)) {
      Answer(op, counts[op.getAxis()], 0, assumptions);
    }
    return std::nullopt;
  }

  // From x on. None if they are not known.
  Values Counts(const llvm::DenseSet<mlir::Operation*>& prologue) {
    if (FuncOp counts = CountsOf(function_)) return InlineCounts(counts);
    auto hints = OpsIn<CountHintOp>(function_);
    if (hints.size() != 1 || !prologue.contains(hints[0])) return {};
    auto counts = mlir::getMixedValues(hints[0].getStaticCounts(),
                                       hints[0].getCounts(), builder_);
    counts.resize(kAxes, builder_.getIndexAttr(1));
    return mlir::getValueOrCreateConstantIndexOp(builder_, builder_.getLoc(),
                                                 counts);
  }

  Values InlineCounts(FuncOp counts) {
    auto is_index = [](mlir::Type type) { return type.isIndex(); };
    if (!counts.getBody().hasOneBlock() ||
        !llvm::all_of(counts.getResultTypes(), is_index)) {
      return {};
    }
    mlir::IRMapping mapping;
    for (auto [i, entry] : llvm::enumerate(WorkloadOf(counts))) {
      if (!is_index(entry.getType())) return {};
      if (!entry.use_empty()) mapping.map(entry, workload_.at(i));
    }
    for (mlir::Operation& op : counts.front().without_terminator()) {
      builder_.clone(op, mapping);
    }
    return llvm::map_to_vector<kAxes>(
        counts.front().back().getOperands(),
        [&](mlir::Value count) { return mapping.lookup(count); });
  }

  // `value` may come to within `margin` of the query's upper bound.
  template <typename Query>
  void Answer(Query op, mlir::Value value, int margin,
              Assumptions& assumptions) {
    const std::optional<uint64_t> bound = op.getUpperBound();
    if (bound >= kDeviceLimit) {
      assumptions.insert("the workgroup counts are within the device's limits");
    }
    if (bound && (is_source_ || *bound < kDeviceLimit)) {
      const std::array<int64_t, 3> bounds = {
          0, static_cast<int64_t>(*bound) - margin, 1};
      value =
          mlir::OpBuilder(op)
              .create<AssumeIntOp>(op.getLoc(), value.getType(), value, bounds)
              .getResult(0);
    }
    op.replaceAllUsesWith(value);
    op.erase();
  }

  FuncOp function_;
  bool is_source_;
  mlir::ImplicitLocOpBuilder builder_;
  std::map<uint64_t, mlir::Value> workload_;
};

}  // namespace

Obstacle OpenGrid(FuncOp source, FuncOp target, Assumptions& assumptions) {
  const std::set<uint64_t> ordinals = Ordinals(source);
  for (uint64_t ordinal : Ordinals(target)) {
    if (ordinals.contains(ordinal)) continue;
    return Unknown{"the source does not say what entry " +
                       std::to_string(ordinal) + " of the workload is",
                   SiteOf(target)};
  }
  Obstacle obstacle = Grid(source, ordinals, true).Open(assumptions);
  return obstacle ? obstacle : Grid(target, ordinals, false).Open(assumptions);
}

}  // namespace tileproof::iree
