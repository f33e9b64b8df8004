#include "transforms/distribute/epilogue.h"

#include <optional>

#include "ir/reductions.h"
#include "ir/tp_attributes.h"
#include "llvm/ADT/STLExtras.h"
#include "transforms/common/loops.h"

namespace tileproof {
namespace {

using ::llvm::SmallVector;
using ::mlir::Operation;
using ::mlir::OpOperand;
using ::mlir::Value;
using ::mlir::linalg::LinalgOp;

constexpr int64_t kUnplaced = -1;
constexpr size_t kMaxEpilogueOps = 32;

bool HasInnerLevels(LinalgOp op) {
  const Config config = GetConfig(op);
  return config.levels.size() > 1 || config.partitionable ||
         (!config.levels.empty() &&
          llvm::any_of(config.levels[0].TiledLoops(),
                       [&](int64_t loop) { return IsReduction(op, loop); }));
}

// Whether each output has all the parallel loops, and no others.
bool HasPlainResults(LinalgOp op) {
  return op.hasPureTensorSemantics() && mlir::isMemoryEffectFree(op) &&
         HasPlainInits(op) &&
         llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand& init) {
           const Integers loops = LoopsOf(op.getMatchingIndexingMap(&init));
           return loops.size() == op.getNumParallelLoops() &&
                  llvm::none_of(loops, [&](int64_t loop) {
                    return IsReduction(op, loop);
                  });
         });
}

class EpilogueFinder {
 public:
  explicit EpilogueFinder(LinalgOp root) : root_(root) {
    Add({root, llvm::to_vector(llvm::seq<int64_t>(root.getNumLoops()))});
  }

  SmallVector<FusedOp> Find() && {
    for (Operation* op = root_->getNextNode();
         op && members_.size() <= kMaxEpilogueOps && !EndsAtLast(op);
         op = op->getNextNode()) {
      if (const std::optional<FusedOp> next = Place(op)) Add(*next);
    }
    while (!OnlyLastEscapes()) members_.pop_back();
    members_.erase(members_.begin());
    return std::move(members_);
  }

 private:
  void Add(const FusedOp& member) {
    members_.push_back(member);
    LinalgOp op = member.op;
    for (OpOperand& operand : op->getOpOperands()) {
      if (!op.getMatchingIndexingMap(&operand).isProjectedPermutation())
        continue;
      if (op.isDpsInput(&operand)) {
        read_.try_emplace(operand.get(), member.RootLoopsOf(operand));
        continue;
      }
      const Value result = op.getTiedOpResult(&operand);
      computed_[result] = member.RootLoopsOf(operand);
      for (Operation* user : result.getUsers()) waiting_.insert(user);
    }
  }

  // Whether no op from `op` on reads a member.
  bool EndsAtLast(Operation* op) {
    const bool ends = waiting_.empty();
    waiting_.erase(op);
    return ends;
  }

  bool OnlyLastEscapes() const {
    auto is_member = [&](Operation* op) {
      return llvm::any_of(members_,
                          [&](const FusedOp& m) { return m.op == op; });
    };
    return llvm::all_of(llvm::drop_end(members_), [&](const FusedOp& member) {
      return !member.op->use_empty() &&
             llvm::all_of(member.op->getUsers(), is_member);
    });
  }

  std::optional<FusedOp> Place(Operation* candidate) {
    auto op = llvm::dyn_cast<LinalgOp>(candidate);
    auto is_computed = [&](Value value) { return computed_.contains(value); };
    if (!op || llvm::none_of(op->getOperands(), is_computed) ||
        !HasViewableOperands(op) || !HasPlainResults(op) ||
        !op.hasOnlyProjectedPermutations() || HasInnerLevels(op)) {
      return std::nullopt;
    }
    FusedOp fused = {op, Integers(op.getNumLoops(), kUnplaced)};
    PlaceBy(computed_, fused);
    if (op.getNumLoops() != root_.getNumParallelLoops() ||
        !op.isAllParallelLoops()) {
      if (!PlaceAlongRows(fused)) return std::nullopt;
    }
    for (OpOperand& operand : op->getOpOperands()) {
      if (is_computed(operand.get()) &&
          computed_[operand.get()] != fused.RootLoopsOf(operand)) {
        return std::nullopt;
      }
    }
    return fused;
  }

  // Places the loops that index one of the `known` tensors.
  static void PlaceBy(const llvm::DenseMap<Value, Integers>& known,
                      FusedOp& fused) {
    for (OpOperand& operand : fused.op->getOpOperands()) {
      const Integers root_loops = known.lookup(operand.get());
      for (auto [own, root] :
           llvm::zip(LoopsOf(fused.op.getMatchingIndexingMap(&operand)),
                     root_loops)) {
        if (fused.root_loops[own] == kUnplaced) fused.root_loops[own] = root;
      }
    }
  }

  // The loops that the root's result lacks must be its reductions, in order. A
  // tensor that both read, or their types, must show that they are as long.
  bool PlaceAlongRows(FusedOp& fused) {
    LinalgOp op = fused.op;
    if (op.getNumLoops() != root_.getNumLoops() || AsMatrixProduct(root_) ||
        AsMatrixProduct(op) || HasInnerLevels(root_) ||
        !root_.hasOnlyProjectedPermutations() || tp::GetLoweringConfig(op)) {
      return false;
    }
    SmallVector<unsigned> reductions;
    root_.getReductionDims(reductions);
    Integers rows;
    for (auto [own, root] : llvm::enumerate(fused.root_loops)) {
      if (root == kUnplaced || IsReduction(root_, root)) rows.push_back(own);
    }
    if (rows.size() != reductions.size() ||
        !(op.isAllParallelLoops() ||
          (op.getNumReductionLoops() == rows.size() &&
           llvm::all_of(rows,
                        [&](int64_t i) { return IsReduction(op, i); })))) {
      return false;
    }
    PlaceBy(read_, fused);
    for (auto [own, root] : llvm::zip_equal(rows, reductions)) {
      const int64_t extent = StaticExtents(op)[own];
      if (fused.root_loops[own] != root &&
          (mlir::ShapedType::isDynamic(extent) ||
           extent != StaticExtents(root_)[root])) {
        return false;
      }
      fused.root_loops[own] = root;
    }
    return true;
  }

  LinalgOp root_;
  SmallVector<FusedOp> members_;  // The root comes first.
  // The root's loop for each dimension of the members' results and inputs.
  llvm::DenseMap<Value, Integers> computed_;
  llvm::DenseMap<Value, Integers> read_;
  llvm::DenseSet<Operation*> waiting_;  // Readers of members, still to come.
};

}  // namespace

Integers FusedOp::RootLoopsOf(OpOperand& operand) const {
  Integers loops = LoopsOf(LinalgOp(op).getMatchingIndexingMap(&operand));
  for (int64_t& loop : loops) loop = root_loops[loop];
  return loops;
}

SmallVector<FusedOp> FindEpilogue(LinalgOp root) {
  if (!HasPlainResults(root)) return {};
  return EpilogueFinder(root).Find();
}

}  // namespace tileproof
