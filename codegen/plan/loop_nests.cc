#include "codegen/plan/loop_nests.h"

#include <algorithm>

#include "codegen/op_error.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

namespace memref = ::mlir::memref;
namespace tensor = ::mlir::tensor;
using ::mlir::Value;
using ::mlir::linalg::FillOp;
using ::mlir::linalg::LinalgOp;
using ::mlir::scf::ForOp;
using Loop = TileProgram::Loop;

absl::StatusOr<Value> TraceInsert(tensor::InsertSliceOp insert,
                                  const Evaluator& evaluator, Update& update);

// Follows a tensor back through updates in place, to the one that they start
// from.
absl::StatusOr<Value> Trace(Value updated, const Evaluator& evaluator,
                            Update& update) {
  updated = BeforeCasts(updated);
  if (auto loop = updated.getDefiningOp<ForOp>()) {
    TP_ASSIGN_OR_RETURN(const Value start,
                        Trace(loop.getYieldedValues()[0], evaluator, update));
    if (start != loop.getRegionIterArg(0)) {
      return OpError(loop, "must update the tensor that it carries, once");
    }
    return BeforeCasts(loop.getInitArgs()[0]);
  }
  if (auto insert = updated.getDefiningOp<tensor::InsertSliceOp>()) {
    return TraceInsert(insert, evaluator, update);
  }
  update.op = updated.getDefiningOp<LinalgOp>();
  if (update.op) return BeforeCasts(update.op.getDpsInits()[0]);
  return OpError(updated.getDefiningOp()
                     ? updated.getDefiningOp()
                     : updated.getParentBlock()->getParentOp(),
                 "cannot be compiled in a dispatch");
}

absl::StatusOr<Value> TraceInsert(tensor::InsertSliceOp insert,
                                  const Evaluator& evaluator, Update& update) {
  TP_ASSIGN_OR_RETURN(const Slice slice, evaluator.SliceOf(insert));
  update.slices.emplace_back(insert, slice);
  TP_ASSIGN_OR_RETURN(Value start,
                      Trace(insert.getSource(), evaluator, update));
  if (auto extract = start.getDefiningOp<tensor::ExtractSliceOp>();
      extract && extract.getSource() == insert.getDest()) {
    TP_ASSIGN_OR_RETURN(const Slice read, evaluator.SliceOf(extract));
    if (read == slice) return BeforeCasts(insert.getDest());
  }
  return OpError(insert, "must put back an update of the slice it replaces");
}

bool IsInLoop(Value value) {
  return llvm::isa<ForOp>(value.getParentBlock()->getParentOp());
}

// Those of an op with several outputs cannot be followed through loops.
absl::StatusOr<Update> WithAllTiles(Update update) {
  if (update.op.getNumDpsInits() == 1) return update;
  if (update.op->getParentOfType<ForOp>()) {
    return OpError(update.op,
                   "has several outputs, so it may be tiled at one level only");
  }
  update.tiles = update.op.getDpsInits();
  return update;
}

// Whether the iterations of `loop` cut [0, extent) into these tiles.
bool Partitions(const Loop& loop, const Formula& extent, const Formula& offset,
                const Formula& size) {
  return loop.lower == 0 && loop.upper == extent && offset == loop.Counter() &&
         (size == Min(loop.step, extent - offset) ||
          (size == 1 && loop.step == 1));
}

}  // namespace

Value BeforeCasts(Value value) {
  while (llvm::isa_and_present<tensor::CastOp, memref::CastOp>(
      value.getDefiningOp())) {
    value = value.getDefiningOp()->getOperand(0);
  }
  return value;
}

absl::StatusOr<Update> TraceTensor(Value tensor, const Evaluator& evaluator) {
  Update update;
  TP_ASSIGN_OR_RETURN(const Value tile, Trace(tensor, evaluator, update));
  update.tiles = {tile};
  return WithAllTiles(std::move(update));
}

absl::StatusOr<Update> TraceMemref(llvm::ArrayRef<mlir::Operation*> writes,
                                   const Evaluator& evaluator) {
  Update update;
  update.op = llvm::dyn_cast<LinalgOp>(writes.back());
  if (writes.size() == 2 && !writes[0]->getParentOfType<ForOp>()) {
    update.fill = llvm::dyn_cast<FillOp>(writes[0]);
  }
  FillOp fill = update.fill;
  if (!update.op || !update.op.hasPureBufferSemantics() ||
      writes.size() > (fill ? 2 : 1)) {
    return OpError(writes.back(),
                   "cannot be compiled: a dispatch on memrefs may hold a fill "
                   "and then one linalg op");
  }
  Value tile = BeforeCasts(update.op.getDpsInits()[0]);
  while (auto part = tile.getDefiningOp<memref::SubViewOp>()) {
    if (fill ? tile == BeforeCasts(fill.output()) : !IsInLoop(part)) break;
    TP_ASSIGN_OR_RETURN(const Slice slice, evaluator.SliceOf(part));
    update.slices.emplace(update.slices.begin(), part, slice);
    tile = BeforeCasts(part.getSource());
  }
  if (fill ? tile != BeforeCasts(fill.output()) : IsInLoop(tile)) {
    return OpError(update.op,
                   "must update slices of one tile, which is the one "
                   "that any fill writes");
  }
  update.tiles = {tile};
  return WithAllTiles(std::move(update));
}

absl::StatusOr<std::vector<Formula>> TakeLoops(const Update& update,
                                               llvm::ArrayRef<int> dimensions,
                                               const Evaluator& evaluator,
                                               TileProgram& program) {
  std::vector<Loop>& parallel = program.parallel_loops;
  std::vector<Loop>& rest = program.reduction_loops;
  for (mlir::Operation* op = update.op; (op = op->getParentOfType<ForOp>());) {
    rest.insert(rest.begin(), evaluator.LoopOf(op));
  }
  std::vector<Formula> starts(dimensions.size());
  // Each dimension of a slice must be whole, or be cut up by one of the loops.
  for (const auto& [op, slice] : update.slices) {
    for (auto [offset, size, step, dimension, start] : llvm::zip(
             slice.offsets, slice.sizes, slice.steps, dimensions, starts)) {
      Formula& extent = program.dimensions[dimension].size;
      const auto cut = llvm::find_if(rest, [&](const Loop& loop) {
        return Partitions(loop, extent, offset, size);
      });
      // A loop that ran once has left its step as the size.
      const bool is_whole = offset == 0 && (extent - size).bounds().upper <= 0;
      if (step != 1 || slice.dropped.any() ||
          (!is_whole && cut == rest.end())) {
        return OpError(op,
                       "takes tiles that are not seen to cover the "
                       "workgroup's output exactly once");
      }
      if (is_whole) continue;
      parallel.push_back(*cut);
      rest.erase(cut);
      start = start + offset;
      extent = size;
    }
  }
  // Loops are numbered from the outside in.
  std::ranges::sort(parallel, {}, &Loop::number);
  return starts;
}

}  // namespace tileproof
