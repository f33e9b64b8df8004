#include "transforms/distribute/fusion.h"

#include "ir/tp_attributes.h"
#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "transforms/common/loops.h"
#include "transforms/distribute/choose_config.h"

namespace tileproof {
namespace {

namespace memref = ::mlir::memref;
using ::mlir::Operation;
using ::mlir::OpOperand;
using ::mlir::Value;
using ::mlir::linalg::FillOp;
using ::mlir::linalg::LinalgOp;

Integers ResultLoops(LinalgOp root) {
  return LoopsOf(root.getMatchingIndexingMap(root.getDpsInitOperand(0)));
}

OpOperand* OnlyUse(LinalgOp op) {
  if (op->getNumResults() != 1 || !op->hasOneUse()) return nullptr;
  OpOperand& use = *op->use_begin();
  // The dispatch will stand where its last op stood.
  const bool can_move = use.getOwner()->getBlock() == op->getBlock() &&
                        mlir::isMemoryEffectFree(op);
  return can_move ? &use : nullptr;
}

// One that only copies is cheap enough to repeat for each of its readers.
std::optional<FusedOp> FindPrologue(const FusionGroup& group) {
  LinalgOp root = group.root;
  auto op = root.getDpsInits()[0].getDefiningOp<LinalgOp>();
  if (!op || llvm::isa<FillOp>(op) || op->getNumResults() != 1 ||
      !op.getIndexingMapsArray().back().isPermutation() ||
      !op.hasOnlyProjectedPermutations() || !HasViewableOperands(op) ||
      !mlir::isMemoryEffectFree(op) || tp::GetLoweringConfig(op)) {
    return std::nullopt;
  }
  const bool read_again = llvm::any_of(op->getUses(), [&](OpOperand& use) {
    auto is_reader = [&](const FusedOp& f) { return f.op == use.getOwner(); };
    if (&use == root.getDpsInitOperand(0)) return false;
    return use.getOwner() == root || llvm::any_of(group.epilogue, is_reader) ||
           !llvm::hasSingleElement(*op.getBlock());
  });
  if (read_again) return std::nullopt;
  FusedOp fused = {op, ResultLoops(root)};
  for (auto [own, loop] : llvm::zip_equal(
           LoopsOf(op.getIndexingMapsArray().back()), ResultLoops(root))) {
    fused.root_loops[own] = loop;
  }
  return fused;
}

bool IsWholeView(memref::SubViewOp view) {
  using Bounds = mlir::ValueBoundsConstraintSet;
  // A view that is as large as its source can only be all of it.
  return llvm::all_of(llvm::enumerate(view.getMixedSizes()), [&](auto size) {
    return Bounds::compare(size.value(), Bounds::EQ,
                           {view.getSource(), int64_t(size.index())});
  });
}

// The memref that `view` shows every element of.
Value WholeSource(Value view) {
  while (Operation* op = view.getDefiningOp()) {
    auto subview = llvm::dyn_cast<memref::SubViewOp>(op);
    if (!llvm::isa<memref::CollapseShapeOp, memref::ExpandShapeOp,
                   memref::CastOp, memref::TransposeOp>(op) &&
        !(subview && IsWholeView(subview))) {
      break;
    }
    view = op->getOperand(0);
  }
  return view;
}

// The function argument or allocation that `view` lies in. Null if not known.
Value BufferOf(Value view) {
  while (Operation* op = view.getDefiningOp()) {
    if (llvm::isa<memref::AllocOp, memref::AllocaOp>(op)) return view;
    if (!llvm::isa<mlir::ViewLikeOpInterface, memref::TransposeOp>(op)) {
      return nullptr;
    }
    view = op->getOperand(0);
  }
  return llvm::isa<mlir::FunctionOpInterface>(
             view.getParentBlock()->getParentOp())
             ? view
             : nullptr;
}

// The fill that ran just before `root` on exactly its output, if none of the
// inputs can see what it wrote.
FillOp FindBufferFill(LinalgOp root) {
  Operation* previous = root->getPrevNode();
  while (previous && mlir::isMemoryEffectFree(previous)) {
    previous = previous->getPrevNode();
  }
  auto fill = llvm::dyn_cast_or_null<FillOp>(previous);
  const Value output = root.getDpsInits()[0];
  if (!fill || WholeSource(fill.output()) != WholeSource(output) ||
      (tp::GetLoweringConfig(fill) && fill.output() != output)) {
    return nullptr;
  }
  const Value buffer = BufferOf(output);
  const bool apart = llvm::all_of(root.getDpsInputs(), [&](Value input) {
    return !llvm::isa<mlir::MemRefType>(input.getType()) ||
           (buffer && BufferOf(input) && BufferOf(input) != buffer);
  });
  const bool pure_body = llvm::all_of(*root.getBlock(), [](Operation& op) {
    return mlir::isMemoryEffectFree(&op);
  });
  return apart && pure_body ? fill : nullptr;
}

// What the ops of a dispatch say about its grid, over the root's result.
class GridAgreement {
 public:
  explicit GridAgreement(LinalgOp root) : result_loops_(ResultLoops(root)) {}

  mlir::LogicalResult Add(const FusedOp& member) {
    if (!tp::GetLoweringConfig(member.op)) return mlir::success();
    Integers own_loops;
    for (int64_t loop : result_loops_) {
      own_loops.push_back(llvm::find(member.root_loops, loop) -
                          member.root_loops.begin());
    }
    const Config config = RenumberLoops(GetConfig(member.op), own_loops);
    const TilingLevel level =
        config.levels.empty() ? TilingLevel() : config.levels[0];
    return mlir::failure(
        (!level.sizes.empty() && !sizes_.Agree(member.op, level.sizes)) ||
        (!level.order.empty() && !order_.Agree(member.op, level.order)) ||
        (config.partitionable &&
         !partitionable_.Agree(member.op, *config.partitionable)));
  }

  // Gives the root's `config` what only other ops have said.
  void Adopt(Config& config, int64_t loop_count) const {
    if (config.levels.empty()) config.levels.emplace_back();
    TilingLevel& level = config.levels[0];
    if (level.sizes.empty() && sizes_.op) {
      level.sizes.resize(loop_count, 0);
      for (auto [loop, size] : llvm::zip_equal(result_loops_, sizes_.value)) {
        level.sizes[loop] = size;
      }
    }
    if (level.order.empty() && order_.op) {
      level.order = AsRootLoops(order_.value);
      for (int64_t loop = 0; loop < loop_count; ++loop) {
        if (!llvm::is_contained(result_loops_, loop)) {
          level.order.push_back(loop);
        }
      }
    }
    if (!config.partitionable && partitionable_.op) {
      config.partitionable = AsRootLoops(partitionable_.value);
    }
  }

 private:
  // A field of the configuration, and the first op that gave it.
  struct Field {
    bool Agree(Operation* other, const Integers& other_value) {
      if (!op) {
        op = other;
        value = other_value;
      }
      if (value == other_value) return true;
      mlir::InFlightDiagnostic error =
          op->emitOpError("has ")
          << tp::GetLoweringConfig(op) << ", but '" << other->getName()
          << "' in the same dispatch has " << tp::GetLoweringConfig(other)
          << ": they must agree on the workgroups' " << name;
      error.attachNote(other->getLoc())
          << "'" << other->getName() << "' is here";
      return false;
    }

    const char* name;
    Operation* op = nullptr;
    Integers value = {};
  };

  Integers AsRootLoops(Integers dimensions) const {
    for (int64_t& dimension : dimensions) dimension = result_loops_[dimension];
    return dimensions;
  }

  Integers result_loops_;
  Field sizes_ = {"tile_sizes"};
  Field order_ = {"tile_interchange"};
  Field partitionable_ = {"partitionable_loops"};
};

// The root's configuration, with what the rest of the group adds to it.
mlir::FailureOr<Config> AgreedConfig(const FusionGroup& group) {
  LinalgOp root = group.root;
  llvm::SmallVector<FusedOp> members = {
      {root, llvm::to_vector(llvm::seq<int64_t>(root.getNumLoops()))}};
  if (FillOp fill = FusibleFill(group, *root.getDpsInitOperand(0))) {
    members.push_back({fill, ResultLoops(root)});
  }
  llvm::append_range(members, group.epilogue);
  GridAgreement agreement(root);
  for (const FusedOp& member : members) {
    if (mlir::failed(agreement.Add(member))) return mlir::failure();
  }
  Config config = GetConfig(root);
  agreement.Adopt(config, root.getNumLoops());
  return config;
}

// The distance between workgroups along each of the root's `loops`, or 0.
Integers StepsAlong(const FusionGroup& group, Integers loops) {
  const Integers extents = StaticExtents(group.root);
  const Integers sizes = DistributedLevel(group.config).sizes;
  for (int64_t& loop : loops) {
    const bool whole =
        ExtentInTile(extents[loop], sizes[loop]) == extents[loop];
    loop = whole ? 0 : sizes[loop];
  }
  return loops;
}

bool CanFuseInto(LinalgOp root) {
  return root.getNumDpsInits() == 1 && HasPlainInits(root);
}

}  // namespace

mlir::FailureOr<FusionGroup> FormGroup(LinalgOp root, const Machine& machine) {
  FusionGroup group;
  group.root = root;
  group.epilogue = FindEpilogue(root);
  OpOperand* use = nullptr;
  Integers loops;
  mlir::FailureOr<Config> config = GetConfig(root);
  if (CanFuseInto(root)) {
    if (root.hasPureBufferSemantics()) group.buffer_fill = FindBufferFill(root);
    group.prologue = FindPrologue(group);
    LinalgOp last = group.epilogue.empty() ? root : group.epilogue.back().op;
    use = OnlyUse(last);
    loops = last == root
                ? ResultLoops(root)
                : group.epilogue.back().RootLoopsOf(*last.getDpsInitOperand(0));
  }
  if (HasPlainInits(root)) {
    config = AgreedConfig(group);
  }
  if (mlir::succeeded(config)) config = CompleteConfig(root, *config, machine);
  if (mlir::failed(config)) return mlir::failure();
  group.config = *config;

  const std::optional relayout = Relayout::Of(use ? use->getOwner() : nullptr);
  if (relayout && use == &relayout->source() &&
      relayout->KeepsInnerTilesWhole(*use, StepsAlong(group, loops))) {
    group.relayout = relayout;
  }
  return group;
}

FillOp FusibleFill(const FusionGroup& group, OpOperand& operand) {
  auto op = llvm::dyn_cast<LinalgOp>(operand.getOwner());
  if (!op || (op.isDpsInit(&operand) && !HasPlainInits(op))) return nullptr;
  const bool root_init =
      op == group.root && &operand == op.getDpsInitOperand(0);
  if (root_init && group.buffer_fill) return group.buffer_fill;
  auto fill = operand.get().getDefiningOp<FillOp>();
  // A configuration can be compared with the root's only over its result.
  return root_init || (fill && !tp::GetLoweringConfig(fill)) ? fill : nullptr;
}

std::optional<Relayout> FusibleRelayout(const FusionGroup& group,
                                        OpOperand& input) {
  LinalgOp root = group.root;
  std::optional relayout = Relayout::Of(input.get().getDefiningOp());
  if (!relayout || input.getOwner() != root || !root.isDpsInput(&input) ||
      !input.get().hasOneUse()) {
    return std::nullopt;
  }
  const mlir::AffineMap map = root.getMatchingIndexingMap(&input);
  if (!map.isProjectedPermutation() ||
      !relayout->KeepsInnerTilesWhole(relayout->dest(),
                                      StepsAlong(group, LoopsOf(map)))) {
    return std::nullopt;
  }
  return relayout;
}

}  // namespace tileproof
