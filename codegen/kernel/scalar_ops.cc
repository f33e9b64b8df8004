#include "codegen/kernel/scalar_ops.h"

#include "ir/kernel/tpk_ops.h"
#include "ir/stands_for.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::ImplicitLocOpBuilder;
using ::mlir::RankedTensorType;
using ::mlir::Value;

Value Constant(ImplicitLocOpBuilder& b, mlir::TypedAttr value,
               RankedTensorType type) {
  if (value.getType().isIndex()) {
    value = b.getI64IntegerAttr(llvm::cast<mlir::IntegerAttr>(value).getInt());
  }
  return b.create<tpk::SplatOp>(type, b.create<arith::ConstantOp>(value));
}

template <typename Extension>
Value Resize(ImplicitLocOpBuilder& b, Value tile, RankedTensorType type) {
  const int64_t from =
      llvm::cast<RankedTensorType>(tile.getType()).getElementTypeBitWidth();
  if (from == type.getElementTypeBitWidth()) return tile;
  if (from < type.getElementTypeBitWidth()) {
    return b.create<Extension>(type, tile);
  }
  return b.create<arith::TruncIOp>(type, tile);
}

// The expression has dimensions only, for which `operands` stand.
Value Expand(ImplicitLocOpBuilder& b, mlir::AffineExpr expr,
             mlir::ValueRange operands, RankedTensorType type) {
  if (auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(expr)) {
    return Constant(b, b.getI64IntegerAttr(constant.getValue()), type);
  }
  if (auto dimension = llvm::dyn_cast<mlir::AffineDimExpr>(expr)) {
    return operands[dimension.getPosition()];
  }
  auto binary = llvm::cast<mlir::AffineBinaryOpExpr>(expr);
  const Value x = Expand(b, binary.getLHS(), operands, type);
  const Value y = Expand(b, binary.getRHS(), operands, type);
  using enum mlir::AffineExprKind;
  if (expr.getKind() == Add) return b.create<arith::AddIOp>(x, y);
  if (expr.getKind() == Mul) return b.create<arith::MulIOp>(x, y);
  if (expr.getKind() == CeilDiv) return b.create<arith::CeilDivSIOp>(x, y);
  const Value quotient = b.create<arith::FloorDivSIOp>(x, y);
  if (expr.getKind() == FloorDiv) return quotient;
  return b.create<arith::SubIOp>(x, b.create<arith::MulIOp>(quotient, y));
}

Value Apply(ImplicitLocOpBuilder& b, mlir::AffineMap map,
            mlir::ValueRange operands, RankedTensorType type) {
  llvm::SmallVector<mlir::AffineExpr> symbols;
  for (unsigned i = map.getNumDims(); i < map.getNumInputs(); ++i) {
    symbols.push_back(b.getAffineDimExpr(i));
  }
  return Expand(b, map.getResult(0).replaceSymbols(symbols), operands, type);
}

Value Repeat(ImplicitLocOpBuilder& b, mlir::Operation* op,
             mlir::ValueRange operands, RankedTensorType type) {
  mlir::NamedAttrList attributes(op->getAttrDictionary());
  for (const char* dropped : {"fastmath", "overflowFlags", kStandsFor.data()}) {
    attributes.erase(dropped);
  }
  return b
      .OpBuilder::create(b.getLoc(), op->getName().getIdentifier(), operands,
                         type, attributes)
      ->getResult(0);
}

// Notes on each op that is made for `op` which 64-bit type it computes in.
class Marker : public mlir::OpBuilder::Listener {
 public:
  explicit Marker(mlir::Operation* op) {
    if (op->getNumOperands() == 0) return;
    const mlir::Type type = op->getOperands().back().getType();
    const bool wraps = type.isInteger(64) &&
                       (llvm::isa<mlir::linalg::LinalgOp>(op->getParentOp()) ||
                        !BecomesAnIndex(op->getResult(0)));
    if (type.isIndex() || wraps) type_ = mlir::TypeAttr::get(type);
  }

  void notifyOperationInserted(mlir::Operation* op,
                               mlir::OpBuilder::InsertPoint) override {
    if (type_ && op->hasTrait<mlir::OpTrait::Elementwise>()) {
      op->setAttr(kStandsFor, type_);
    }
  }

 private:
  mlir::TypeAttr type_;
};

}  // namespace

Value EmitOnTiles(mlir::OpBuilder& builder, mlir::Operation* op,
                  mlir::ValueRange operands, RankedTensorType result) {
  ImplicitLocOpBuilder b(op->getLoc(), builder);
  Marker marker(op);
  b.setListener(&marker);
  return llvm::TypeSwitch<mlir::Operation*, Value>(op)
      .Case([&](arith::ConstantOp constant) {
        return Constant(b, constant.getValue(), result);
      })
      .Case([&](arith::IndexCastOp) {
        return Resize<arith::ExtSIOp>(b, operands[0], result);
      })
      .Case([&](arith::IndexCastUIOp) {
        return Resize<arith::ExtUIOp>(b, operands[0], result);
      })
      .Case([&](mlir::affine::AffineApplyOp apply) {
        return Apply(b, apply.getMap(), operands, result);
      })
      .Default([&](auto) { return Repeat(b, op, operands, result); });
}

}  // namespace tileproof
