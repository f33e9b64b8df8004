#include "transforms/outline_dispatches/outline_dispatches.h"

#include <optional>

#include "ir/tp_ops.h"
#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "transforms/common/tidy.h"
#include "transforms/common/tiling.h"

namespace tileproof {
namespace {

using ::llvm::SmallVector;
using ::mlir::AffineExpr;
using ::mlir::OpBuilder;
using ::mlir::OpFoldResult;
using ::mlir::Value;
using ::mlir::scf::ForallOp;

// Whether `value` is made from sizes by operations that keep the sign.
bool IsNonNegative(OpFoldResult value) {
  if (const std::optional<int64_t> known = mlir::getConstantIntValue(value)) {
    return *known >= 0;
  }
  mlir::Operation* op = llvm::cast<Value>(value).getDefiningOp();
  auto apply = llvm::dyn_cast_or_null<mlir::affine::AffineApplyOp>(op);
  if (!apply) return llvm::isa_and_nonnull<mlir::ShapedDimOpInterface>(op);
  bool has_negative_constant = false;
  apply.getMap().getResult(0).walk([&](AffineExpr part) {
    auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(part);
    has_negative_constant |= constant && constant.getValue() < 0;
  });
  return !has_negative_constant &&
         llvm::all_of(apply.getOperands(), IsNonNegative);
}

// A loop whose end lies before its start is empty, but a count may not be
// negative.
OpFoldResult TripCount(OpBuilder& builder, ForallOp loop, int64_t variable) {
  const AffineExpr s0 = builder.getAffineSymbolExpr(0);
  const AffineExpr trips = (builder.getAffineSymbolExpr(1) - s0)
                               .ceilDiv(builder.getAffineSymbolExpr(2));
  const OpFoldResult count = mlir::affine::makeComposedFoldedAffineApply(
      builder, loop.getLoc(), trips,
      {loop.getMixedLowerBound()[variable], loop.getMixedUpperBound()[variable],
       loop.getMixedStep()[variable]});
  if (IsNonNegative(count)) return count;
  return mlir::affine::makeComposedFoldedAffineMax(
      builder, loop.getLoc(),
      mlir::AffineMap::get(0, 1, {s0, builder.getAffineConstantExpr(0)},
                           builder.getContext()),
      {count});
}

// The axis of each of the loop's variables: 0 for x, 1 for y, 2 for z.
mlir::FailureOr<Integers> AxesOf(ForallOp loop) {
  Integers axes;
  for (auto mapping :
       loop.getMappingAttr().getAsRange<mlir::gpu::GPUBlockMappingAttr>()) {
    const int64_t axis = mapping.getMappingId();
    if (mapping.isLinearMapping() || llvm::is_contained(axes, axis)) {
      return loop.emitOpError(
                 "needs a different one of #gpu.block<x>, <y> and <z> for each "
                 "variable, but has ")
             << loop.getMappingAttr();
    }
    axes.push_back(axis);
  }
  return axes;
}

void Outline(mlir::RewriterBase& rewriter, ForallOp loop,
             const Integers& axes) {
  const mlir::Location location = loop.getLoc();
  auto materialize = [&](OpFoldResult index) {
    return mlir::getValueOrCreateConstantIndexOp(rewriter, location, index);
  };
  rewriter.setInsertionPoint(loop);
  auto dispatch = rewriter.create<tp::DispatchOp>(location, loop.getOutputs());

  rewriter.setInsertionPointToStart(&dispatch.getCount().front());
  SmallVector<OpFoldResult> counts(tp::DispatchOp::kAxes,
                                   rewriter.getIndexAttr(1));
  for (auto [variable, axis] : llvm::enumerate(axes)) {
    counts[axis] = TripCount(rewriter, loop, variable);
  }
  const SmallVector<Value> values = llvm::map_to_vector(counts, materialize);
  rewriter.create<tp::CountsOp>(location, values[0], values[1], values[2]);

  mlir::Block& body = dispatch.getBody().front();
  rewriter.setInsertionPointToStart(&body);
  const AffineExpr position =
      rewriter.getAffineSymbolExpr(0) +
      rewriter.getAffineDimExpr(0) * rewriter.getAffineSymbolExpr(1);
  SmallVector<Value> arguments;
  for (auto [axis, start, step] :
       llvm::zip_equal(axes, loop.getMixedLowerBound(), loop.getMixedStep())) {
    arguments.push_back(materialize(mlir::affine::makeComposedFoldedAffineApply(
        rewriter, location, position,
        {dispatch.getWorkgroupIds()[axis], start, step})));
  }
  llvm::append_range(arguments, dispatch.getRegionOutArgs());

  mlir::scf::InParallelOp writes = loop.getTerminator();
  rewriter.mergeBlocks(loop.getBody(), &body, arguments);
  rewriter.setInsertionPoint(writes);
  rewriter.create<tp::CommitOp>(location).getRegion().takeBody(
      writes.getRegion());
  rewriter.eraseOp(writes);
  rewriter.replaceOp(loop, dispatch);
}

}  // namespace

mlir::LogicalResult OutlineDispatches(mlir::func::FuncOp function) {
  SmallVector<ForallOp> loops;
  function.walk([&](ForallOp loop) {
    if (IsWorkgroupLoop(loop) && !RunsInWorkgroup(loop)) loops.push_back(loop);
  });
  mlir::IRRewriter rewriter(function.getContext());
  for (ForallOp loop : loops) {
    const mlir::FailureOr<Integers> axes = AxesOf(loop);
    if (mlir::failed(axes)) return mlir::failure();
    Outline(rewriter, loop, *axes);
  }
  if (!loops.empty()) Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
