#include "transforms/distribute/grid.h"

#include <algorithm>

#include "ir/tp_ops.h"
#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/common/tiling.h"

namespace tileproof {
namespace {

using ::llvm::SmallVector;
using ::mlir::OpFoldResult;
using ::mlir::affine::makeComposedFoldedAffineApply;

// The loops that each variable of the forall stands for, from z to x.
SmallVector<Integers> AssignAxes(const Integers& loops) {
  SmallVector<Integers> axes(
      std::clamp<size_t>(loops.size(), 1, tp::DispatchOp::kAxes));
  for (auto [from_last, loop] : llvm::enumerate(llvm::reverse(loops))) {
    Integers& axis =
        axes[axes.size() - 1 - std::min(from_last, axes.size() - 1)];
    axis.insert(axis.begin(), loop);
  }
  return axes;
}

mlir::ArrayAttr Mapping(mlir::Builder& builder, size_t axes) {
  using mlir::gpu::MappingId;
  SmallVector<mlir::Attribute> mapping;
  for (MappingId id : {MappingId::DimZ, MappingId::DimY, MappingId::DimX}) {
    mapping.push_back(builder.getAttr<mlir::gpu::GPUBlockMappingAttr>(id));
  }
  return builder.getArrayAttr(llvm::ArrayRef(mapping).take_back(axes));
}

}  // namespace

Grid BuildGrid(mlir::OpBuilder& builder, mlir::Location location,
               const Tile& domain, const TilingLevel& level,
               mlir::ValueRange outputs) {
  auto apply = [&](mlir::AffineExpr expression,
                   llvm::ArrayRef<OpFoldResult> operands) {
    return makeComposedFoldedAffineApply(builder, location, expression,
                                         operands);
  };
  const mlir::AffineExpr d0 = builder.getAffineDimExpr(0);
  const mlir::AffineExpr s0 = builder.getAffineSymbolExpr(0);
  const mlir::AffineExpr s1 = builder.getAffineSymbolExpr(1);
  const SmallVector<Integers> axes = AssignAxes(level.TiledLoops());

  SmallVector<OpFoldResult> trips(domain.size());
  SmallVector<OpFoldResult> counts(axes.size(), builder.getIndexAttr(1));
  for (auto [loops, count] : llvm::zip_equal(axes, counts)) {
    for (int64_t loop : loops) {
      trips[loop] = apply(s0.ceilDiv(level.sizes[loop]), {domain[loop].size});
      count = apply(s0 * s1, {count, trips[loop]});
    }
  }

  Grid grid = {builder.create<mlir::scf::ForallOp>(
                   location, counts, outputs, Mapping(builder, axes.size())),
               domain};
  builder.setInsertionPointToStart(grid.loop.getBody());
  for (auto [axis, id] : llvm::zip_equal(axes, grid.loop.getInductionVars())) {
    Integers loops = axis;
    llvm::erase_if(loops, [&](int64_t loop) {
      return mlir::isConstantIntValue(trips[loop], 1);
    });
    OpFoldResult rest = id;
    for (int64_t loop : llvm::reverse(loops)) {
      OpFoldResult number = rest;
      if (loop != loops.front()) {
        number = apply(d0 % s0, {rest, trips[loop]});
        rest = apply(d0.floorDiv(s0), {rest, trips[loop]});
      }
      grid.tile[loop] = TileOfLoop(builder, location, domain[loop].size,
                                   apply(d0 * level.sizes[loop], {number}),
                                   level.sizes[loop]);
    }
  }
  return grid;
}

void CommitTile(mlir::scf::ForallOp loop, mlir::Value value, mlir::Value output,
                const Tile& tile) {
  auto builder = mlir::OpBuilder::atBlockEnd(loop.getTerminator().getBody());
  auto [offsets, sizes, strides] = mlir::getOffsetsSizesAndStrides(tile);
  builder.create<mlir::tensor::ParallelInsertSliceOp>(
      value.getLoc(), value, output, offsets, sizes, strides);
}

}  // namespace tileproof
