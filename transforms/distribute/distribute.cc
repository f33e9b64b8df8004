#include "transforms/distribute/distribute.h"

#include <optional>

#include "ir/tp_attributes.h"
#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/common/loops.h"
#include "transforms/common/tidy.h"
#include "transforms/common/tiling.h"
#include "transforms/distribute/choose_config.h"
#include "transforms/distribute/fusion.h"
#include "transforms/distribute/grid.h"
#include "transforms/distribute/relayout.h"

namespace tileproof {
namespace {

namespace tensor = ::mlir::tensor;
using ::llvm::SmallVector;
using ::mlir::LogicalResult;
using ::mlir::OpBuilder;
using ::mlir::Operation;
using ::mlir::OpOperand;
using ::mlir::Value;
using ::mlir::linalg::FillOp;
using ::mlir::linalg::LinalgOp;

// How many inner tiles a workgroup of a lone pack or unpack takes.
constexpr int64_t kRelayoutTile = 4;

// Emits the dispatch of a group, and erases the ops that it takes over.
class DispatchBuilder {
 public:
  explicit DispatchBuilder(const FusionGroup& group)
      : group_(group), last_(LastOp(group)), builder_(last_) {}

  void Build() {
    LinalgOp root = group_.root;
    SetConfig(root, group_.config);
    SmallVector<Value> outputs;
    for (OpOperand& init : last_.getDpsInitsMutable()) {
      if (last_.hasPureTensorSemantics()) outputs.push_back(Output(init));
    }
    grid_ = BuildGrid(builder_, root.getLoc(), WholeDomain(builder_, root),
                      DistributedLevel(group_.config), outputs);

    if (group_.prologue) EmitTile(*group_.prologue);
    EmitTile(root, grid_.tile);
    for (const FusedOp& fused : group_.epilogue) EmitTile(fused);
    if (group_.relayout) EmitRelayoutTile(*group_.relayout);
    for (auto [result, output] :
         llvm::zip_equal(last_->getResults(), grid_.loop.getRegionOutArgs())) {
      const Piece& piece = pieces_[result];
      CommitTile(grid_.loop, piece.value, output, piece.tile);
    }
    last_->replaceAllUsesWith(grid_.loop.getResults());
    EraseOriginals();
  }

 private:
  // What a workgroup has computed of a tensor.
  struct Piece {
    Value value;
    Tile tile;
  };

  static mlir::DestinationStyleOpInterface LastOp(const FusionGroup& group) {
    Operation* last =
        group.epilogue.empty() ? group.root : group.epilogue.back().op;
    return llvm::cast<mlir::DestinationStyleOpInterface>(
        group.relayout ? group.relayout->op() : last);
  }

  Value Unfilled(OpOperand& operand) const {
    FillOp fill = FusibleFill(group_, operand);
    return fill && fill != group_.buffer_fill ? fill.output() : operand.get();
  }

  // What the dispatch overwrites. It cannot be computed in the dispatch.
  Value Output(OpOperand& init) const {
    Operation* producer = init.get().getDefiningOp();
    auto made = [&](const FusedOp& fused) { return fused.op == producer; };
    const bool is_inside = producer == group_.root ||
                           (group_.prologue && made(*group_.prologue)) ||
                           llvm::any_of(group_.epilogue, made);
    return is_inside ? FirstDestination(init.get()) : Unfilled(init);
  }

  // The `tile` of `operand`, computed here if its producer fuses.
  Value EmitOperand(OpOperand& operand, const Tile& tile) {
    if (auto piece = pieces_.find(operand.get()); piece != pieces_.end()) {
      return piece->second.value;
    }
    const mlir::Location location = operand.getOwner()->getLoc();
    if (auto relayout = FusibleRelayout(group_, operand)) {
      const Tile source = relayout->OtherTile(builder_, relayout->dest(), tile);
      const Value from =
          Slice(builder_, location, relayout->source().get(), source);
      const Value to = Slice(builder_, location, relayout->dest().get(), tile);
      return relayout->CloneOnTiles(builder_, from, to);
    }
    const bool shared = operand.getOwner() == last_ &&
                        last_.isDpsInit(&operand) &&
                        last_.hasPureTensorSemantics();
    const Value whole =
        shared ? grid_.loop.getRegionOutArgs()[last_.getTiedOpResult(&operand)
                                                   .getResultNumber()]
               : Unfilled(operand);
    const Value slice = Slice(builder_, location, whole, tile);
    FillOp fill = FusibleFill(group_, operand);
    if (!fill) return slice;
    auto tiled = builder_.create<FillOp>(fill.getLoc(), fill.value(), slice);
    SetConfig(tiled, GetConfig(fill));
    return tiled.hasPureTensorSemantics() ? tiled.getResult(0) : slice;
  }

  void EmitTile(const FusedOp& fused) {
    EmitTile(fused.op, llvm::map_to_vector(fused.root_loops, [&](int64_t loop) {
               return grid_.tile[loop];
             }));
  }

  void EmitTile(LinalgOp op, const Tile& loops) {
    SmallVector<Value> operands;
    SmallVector<Tile> init_tiles;
    for (OpOperand& operand : op->getOpOperands()) {
      const Tile tile = OperandTile(builder_, operand, loops);
      operands.push_back(op.isScalar(&operand) ? operand.get()
                                               : EmitOperand(operand, tile));
      if (op.isDpsInit(&operand)) init_tiles.push_back(tile);
    }
    LinalgOp tiled = CloneOnTiles(builder_, op, operands, loops);
    for (auto [whole, value, tile] :
         llvm::zip(op->getResults(), tiled->getResults(), init_tiles)) {
      pieces_[whole] = {value, tile};
    }
  }

  void EmitRelayoutTile(const Relayout& relayout) {
    const Piece source = pieces_[relayout.source().get()];
    const Tile tile =
        relayout.OtherTile(builder_, relayout.source(), source.tile);
    pieces_[relayout.op()->getResult(0)] = {
        relayout.CloneOnTiles(builder_, source.value,
                              EmitOperand(relayout.dest(), tile)),
        tile};
  }

  void EraseOriginals() {
    if (group_.relayout) group_.relayout->op()->erase();
    for (const FusedOp& fused : llvm::reverse(group_.epilogue)) {
      fused.op->erase();
    }
    group_.root->erase();
    if (group_.buffer_fill) group_.buffer_fill->erase();
  }

  const FusionGroup& group_;
  mlir::DestinationStyleOpInterface last_;
  OpBuilder builder_;
  Grid grid_;
  llvm::DenseMap<Value, Piece> pieces_;
};

LogicalResult DistributeLinalgOp(LinalgOp op, const Machine& machine) {
  if (!HasViewableOperands(op)) {
    return op.emitOpError(
        "cannot be distributed: its operands must all be tensors without an "
        "encoding, or all be strided memrefs");
  }
  const mlir::FailureOr<FusionGroup> group = FormGroup(op, machine);
  if (mlir::failed(group)) return mlir::failure();
  DispatchBuilder(*group).Build();
  return mlir::success();
}

void DistributeRelayout(const Relayout& relayout) {
  OpBuilder builder(relayout.op());
  const mlir::Location location = relayout.op()->getLoc();
  const Tile domain = WholeTile(builder, location, relayout.packed().get());
  TilingLevel level = {Integers(relayout.plain_rank(), 1), {}};
  if (!level.sizes.empty()) level.sizes.back() = kRelayoutTile;
  level.sizes.resize(domain.size(), 0);
  auto [loop, packed] =
      BuildGrid(builder, location, domain, level, relayout.dest().get());

  const Tile plain = relayout.OtherTile(builder, relayout.packed(), packed);
  const bool packs = &relayout.packed() == &relayout.dest();
  const Value output = loop.getRegionOutArgs()[0];
  const Tile& written = packs ? packed : plain;
  const Value from =
      Slice(builder, location, relayout.source().get(), packs ? plain : packed);
  const Value to = Slice(builder, location, output, written);
  CommitTile(loop, relayout.CloneOnTiles(builder, from, to), output, written);
  relayout.op()->replaceAllUsesWith(loop);
  relayout.op()->erase();
}

// A view of a fill is a fill of a view, which its reader can take in. A fill
// that the user configured keeps the shape that the configuration is for.
void MoveViewBeforeFill(Operation* view) {
  if (!llvm::isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp, tensor::CastOp,
                 tensor::ExtractSliceOp>(view) ||
      RunsInWorkgroup(view)) {
    return;
  }
  auto fill = view->getOperand(0).getDefiningOp<FillOp>();
  if (!fill || tp::GetLoweringConfig(fill) ||
      !llvm::isa<mlir::RankedTensorType>(view->getResult(0).getType())) {
    return;
  }
  view->setOperand(0, fill.output());
  OpBuilder builder(view->getNextNode());
  Value viewed = view->getResult(0);
  auto moved = builder.create<FillOp>(fill.getLoc(), fill.value(), viewed);
  viewed.replaceAllUsesExcept(moved.getResult(0), moved);
}

// An op with no iterations needs no dispatch, and MLIR cannot slice it.
void RemoveIfEmpty(LinalgOp op) {
  if (!llvm::is_contained(StaticExtents(op), 0)) return;
  for (mlir::OpResult result : op->getResults()) {
    result.replaceAllUsesWith(op.getTiedOpOperand(result)->get());
  }
  op->erase();
}

// An op of a later rank may fuse into one of an earlier rank, so it waits.
enum class Rank { kReduction, kElementwise, kFillOrRelayout };

std::optional<Rank> RankOf(Operation* op) {
  if (Relayout::Of(op) || llvm::isa<FillOp>(op)) return Rank::kFillOrRelayout;
  auto structured = llvm::dyn_cast<LinalgOp>(op);
  if (!structured) return std::nullopt;
  return structured.isAllParallelLoops() ? Rank::kElementwise
                                         : Rank::kReduction;
}

// The ops that lie outside every workgroup, in program order.
SmallVector<Operation*> Undistributed(mlir::func::FuncOp function) {
  SmallVector<Operation*> ops;
  function.walk<mlir::WalkOrder::PreOrder>([&](Operation* op) {
    if (!RankOf(op)) return mlir::WalkResult::advance();
    if (!RunsInWorkgroup(op)) ops.push_back(op);
    return mlir::WalkResult::skip();
  });
  return ops;
}

// The first op of the earliest rank. Null if none is left.
Operation* NextRoot(mlir::func::FuncOp function) {
  const SmallVector<Operation*> ops = Undistributed(function);
  return ops.empty() ? nullptr : *std::ranges::min_element(ops, {}, RankOf);
}

// Returns the threads of a workgroup.
mlir::FailureOr<int64_t> CompleteTranslationInfo(mlir::func::FuncOp function,
                                                 const tpk::Target& target) {
  const tp::TranslationInfoAttr given = tp::GetTranslationInfo(function);
  mlir::DenseI64ArrayAttr threads = given ? given.getWorkgroupSize() : nullptr;
  if (!threads) {
    threads = mlir::DenseI64ArrayAttr::get(
        function.getContext(),
        {ChooseThreads(LinalgOpsIn(function), target), 1, 1});
  }
  const std::optional<int64_t> subgroup = given && given.getSubgroupSize()
                                              ? given.getSubgroupSize()
                                              : target.subgroup_size;
  const auto complete = tp::TranslationInfoAttr::getChecked(
      [&] { return function.emitOpError(); }, function.getContext(), threads,
      subgroup);
  if (!complete) return mlir::failure();
  function->setAttr(tp::TranslationInfoAttr::kAttributeName, complete);
  return mlir::ShapedType::getNumElements(threads.asArrayRef());
}

}  // namespace

LogicalResult Distribute(mlir::func::FuncOp function,
                         const tpk::Target& target) {
  if (Undistributed(function).empty()) return mlir::success();
  function.walk(MoveViewBeforeFill);
  // A question about its size would keep a result from fusing away.
  function.walk([](tensor::DimOp dim) {
    dim.getSourceMutable().set(FirstDestination(dim.getSource()));
  });
  for (Operation* op : Undistributed(function)) {
    if (auto structured = llvm::dyn_cast<LinalgOp>(op)) {
      RemoveIfEmpty(structured);
    }
  }
  const mlir::FailureOr<int64_t> threads =
      CompleteTranslationInfo(function, target);
  if (mlir::failed(threads)) return mlir::failure();
  // A dead op, such as a fill that every reader has taken in, gets no dispatch.
  for (EraseDeadOps(function); Operation* op = NextRoot(function);
       EraseDeadOps(function)) {
    if (const std::optional relayout = Relayout::Of(op)) {
      DistributeRelayout(*relayout);
    } else if (mlir::failed(DistributeLinalgOp(llvm::cast<LinalgOp>(op),
                                               {target, *threads}))) {
      return mlir::failure();
    }
  }
  Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
