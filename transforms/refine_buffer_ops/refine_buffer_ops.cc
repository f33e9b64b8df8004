#include "transforms/refine_buffer_ops/refine_buffer_ops.h"

#include "ir/kernel/axis_info.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace tileproof {
namespace {

// Every tile operand, whether offsets, mask, `other` or the stored value, is
// sliced alike, so loads and stores need no case of their own.
void Split(tpk::AccessOpInterface access) {
  const mlir::RankedTensorType whole = access.getOffsets().getType();
  if (!tpk::SpansLayout(whole)) return;
  const tpk::Layout part = tpk::LayoutOf(whole).getValue().WithoutRepeats();
  auto part_of = [&](mlir::Value tile) {
    return TileType(part, whole.getRank(), mlir::getElementTypeOrSelf(tile));
  };
  const auto origins = tpk::PieceOrigins(
      whole.getShape(), part_of(access.getOffsets()).getShape());
  if (origins.size() == 1) return;

  mlir::ImplicitLocOpBuilder builder(access.getLoc(), access);
  llvm::SmallVector<mlir::Value> loaded;
  for (const tpk::Coordinates& origin : origins) {
    mlir::Operation* piece = access->clone();
    for (mlir::OpOperand& operand : piece->getOpOperands()) {
      const mlir::Value value = operand.get();
      if (!llvm::isa<mlir::RankedTensorType>(value.getType())) continue;
      operand.set(builder.create<tpk::SliceOp>(part_of(value), value, origin));
    }
    for (mlir::Value result : builder.insert(piece)->getResults()) {
      result.setType(part_of(result));
      loaded.push_back(result);
    }
  }
  for (mlir::Value result : access->getResults()) {
    result.replaceAllUsesWith(
        builder.create<tpk::JoinOp>(result.getType(), loaded));
  }
  access.erase();
}

// Such a pair becomes copies, which hold no registers.
bool FeedsAsyncStore(mlir::Operation* access) {
  return llvm::any_of(access->getUsers(), [](mlir::Operation* user) {
    auto store = llvm::dyn_cast<tpk::SharedStoreOp>(user);
    return store && store.getAsync();
  });
}

}  // namespace

mlir::LogicalResult RefineBufferOps(mlir::func::FuncOp function) {
  if (!tpk::IsKernel(function)) return mlir::success();
  function.walk([](tpk::AccessOpInterface access) {
    if (llvm::isa<tpk::BufferLoadOp, tpk::BufferStoreOp>(access) &&
        !FeedsAsyncStore(access)) {
      Split(access);
    }
  });
  tpk::DeclareFacts(function);
  return mlir::success();
}

}  // namespace tileproof
