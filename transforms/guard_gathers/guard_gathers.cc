#include "transforms/guard_gathers/guard_gathers.h"

#include <cstdint>

#include "llvm/ADT/APSInt.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
namespace tensor = ::mlir::tensor;
using ::mlir::Value;

bool IsInBounds(Value subscript, Value table, int64_t dimension) {
  using Bounds = mlir::ValueBoundsConstraintSet;
  const mlir::OpFoldResult zero =
      mlir::Builder(table.getContext()).getIndexAttr(0);
  return Bounds::compare(subscript, Bounds::GE, zero) &&
         Bounds::compare(subscript, Bounds::LT, {table, dimension});
}

Value LastPosition(mlir::ImplicitLocOpBuilder& b, Value table,
                   int64_t dimension) {
  const auto type = llvm::cast<mlir::RankedTensorType>(table.getType());
  if (!type.isDynamicDim(dimension)) {
    return b.create<arith::ConstantIndexOp>(type.getDimSize(dimension) - 1);
  }
  const Value size = b.create<tensor::DimOp>(table, dimension);
  return b.create<arith::SubIOp>(size, b.create<arith::ConstantIndexOp>(1));
}

// Returns whether any subscript needed it.
bool ClampSubscripts(tensor::ExtractOp extract) {
  mlir::ImplicitLocOpBuilder b(extract.getLoc(), extract);
  bool clamped = false;
  for (auto [i, subscript] : llvm::enumerate(extract.getIndicesMutable())) {
    const auto dimension = static_cast<int64_t>(i);
    if (IsInBounds(subscript.get(), extract.getTensor(), dimension)) continue;
    const Value below = b.create<arith::MinSIOp>(
        subscript.get(), LastPosition(b, extract.getTensor(), dimension));
    subscript.set(
        b.create<arith::MaxSIOp>(below, b.create<arith::ConstantIndexOp>(0)));
    clamped = true;
  }
  return clamped;
}

// A float that does not fit gives poison, which no clamp of the integer mends.
void Saturate(mlir::Operation* conversion) {
  auto type =
      llvm::dyn_cast<mlir::FloatType>(conversion->getOperand(0).getType());
  if (!type) return;
  mlir::ImplicitLocOpBuilder b(conversion->getLoc(), conversion);
  const auto as_float = [&](const llvm::APSInt& limit) -> Value {
    llvm::APFloat real(type.getFloatSemantics());
    real.convertFromAPInt(limit, limit.isSigned(), llvm::APFloat::rmTowardZero);
    return b.create<arith::ConstantOp>(b.getFloatAttr(type, real));
  };
  const unsigned width =
      conversion->getResult(0).getType().getIntOrFloatBitWidth();
  const bool is_unsigned = llvm::isa<arith::FPToUIOp>(conversion);
  const Value above = b.create<arith::MaxNumFOp>(
      conversion->getOperand(0),
      as_float(llvm::APSInt::getMinValue(width, is_unsigned)));
  conversion->setOperand(
      0, b.create<arith::MinNumFOp>(
             above, as_float(llvm::APSInt::getMaxValue(width, is_unsigned))));
}

}  // namespace

mlir::LogicalResult GuardGathers(mlir::func::FuncOp function) {
  bool clamped = false;
  function.walk(
      [&](tensor::ExtractOp extract) { clamped |= ClampSubscripts(extract); });
  if (!clamped) return mlir::success();
  function.walk([](mlir::Operation* op) {
    if (llvm::isa<arith::FPToSIOp, arith::FPToUIOp>(op)) Saturate(op);
  });
  return mlir::success();
}

}  // namespace tileproof
