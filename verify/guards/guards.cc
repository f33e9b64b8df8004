#include "verify/guards/guards.h"

#include <cstdint>
#include <optional>

#include "llvm/ADT/APSInt.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/OperationSupport.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
namespace tensor = ::mlir::tensor;
using ::mlir::OpOperand;
using ::mlir::Value;

template <typename Attribute>
Attribute ConstantOf(Value value) {
  auto constant = value.getDefiningOp<arith::ConstantOp>();
  return constant ? llvm::dyn_cast<Attribute>(constant.getValue()) : nullptr;
}

bool IsIndex(Value value, int64_t wanted) {
  const auto constant = ConstantOf<mlir::IntegerAttr>(value);
  return constant && constant.getInt() == wanted;
}

bool IsLastPosition(Value last, Value table, int64_t dimension) {
  const auto type = llvm::cast<mlir::RankedTensorType>(table.getType());
  if (!type.isDynamicDim(dimension)) {
    return IsIndex(last, type.getDimSize(dimension) - 1);
  }
  auto less = last.getDefiningOp<arith::SubIOp>();
  auto size = less ? less.getLhs().getDefiningOp<tensor::DimOp>() : nullptr;
  return size && size.getSource() == table &&
         IsIndex(size.getIndex(), dimension) && IsIndex(less.getRhs(), 1);
}

// What is left of `guarded`, a subscript of `use`, without one guard. May be
// null.
Value Unclamped(Value guarded, OpOperand& use) {
  auto above = guarded.getDefiningOp<arith::MaxSIOp>();
  auto below = above ? above.getLhs().getDefiningOp<arith::MinSIOp>() : nullptr;
  return below && IsIndex(above.getRhs(), 0) &&
                 IsLastPosition(below.getRhs(), use.getOwner()->getOperand(0),
                                use.getOperandNumber() - 1)
             ? below.getLhs()
             : Value();
}

// Absent for poison.
std::optional<llvm::APSInt> Converted(const llvm::APFloat& real,
                                      mlir::Operation* conversion) {
  llvm::APSInt whole(conversion->getResult(0).getType().getIntOrFloatBitWidth(),
                     llvm::isa<arith::FPToUIOp>(conversion));
  bool is_exact = false;
  if (real.convertToInteger(whole, llvm::APFloat::rmTowardZero, &is_exact) ==
      llvm::APFloat::opInvalidOp) {
    return std::nullopt;
  }
  return whole;
}

// Whether every float past `bound` converts to poison, or as `bound` does.
bool IsLimit(Value bound, bool is_lower, mlir::Operation* conversion) {
  const auto constant = ConstantOf<mlir::FloatAttr>(bound);
  if (!constant) return false;
  llvm::APFloat real = constant.getValue();
  const std::optional<llvm::APSInt> whole = Converted(real, conversion);
  if (!whole) return false;
  const auto extreme =
      is_lower ? llvm::APSInt::getMinValue : llvm::APSInt::getMaxValue;
  real.next(/*nextDown=*/is_lower);
  return *whole == extreme(whole->getBitWidth(), whole->isUnsigned()) ||
         !Converted(real, conversion);
}

// The same as Unclamped, for the operand of a conversion.
Value Unsaturated(Value guarded, OpOperand& use) {
  auto below = guarded.getDefiningOp<arith::MinNumFOp>();
  auto above =
      below ? below.getLhs().getDefiningOp<arith::MaxNumFOp>() : nullptr;
  return above && above.getFastmath() == arith::FastMathFlags::none &&
                 below.getFastmath() == arith::FastMathFlags::none &&
                 IsLimit(above.getRhs(), /*is_lower=*/true, use.getOwner()) &&
                 IsLimit(below.getRhs(), /*is_lower=*/false, use.getOwner())
             ? above.getLhs()
             : Value();
}

Value Unguarded(Value guarded, OpOperand& use) {
  return llvm::isa<tensor::ExtractOp>(use.getOwner())
             ? Unclamped(guarded, use)
             : Unsaturated(guarded, use);
}

int CountGuards(OpOperand& use) {
  int guards = 0;
  for (Value value = use.get(); (value = Unguarded(value, use));) ++guards;
  return guards;
}

llvm::SmallVector<OpOperand*> GuardableUses(mlir::ModuleOp module) {
  llvm::SmallVector<OpOperand*> uses;
  module.walk([&](mlir::Operation* op) {
    if (llvm::isa<arith::FPToSIOp, arith::FPToUIOp>(op)) {
      uses.push_back(&op->getOpOperand(0));
    } else if (auto extract = llvm::dyn_cast<tensor::ExtractOp>(op)) {
      for (OpOperand& use : extract.getIndicesMutable()) uses.push_back(&use);
    }
  });
  return uses;
}

// Whether `op` may be part of a guard, and is defined on any operands.
bool IsHarmless(mlir::Operation* op) {
  auto size = llvm::dyn_cast<tensor::DimOp>(op);
  if (!size) {
    return llvm::isa<arith::ConstantOp, arith::SubIOp, arith::MinSIOp,
                     arith::MaxSIOp, arith::MinNumFOp, arith::MaxNumFOp>(op);
  }
  const auto type = size.getSource().getType();
  const auto dimension = ConstantOf<mlir::IntegerAttr>(size.getIndex());
  return type.hasRank() && dimension &&
         dimension.getValue().ult(type.getShape().size());
}

void EraseUnusedGuardOps(mlir::ModuleOp module) {
  module->walk<mlir::WalkOrder::PostOrder, mlir::ReverseIterator>(
      [](mlir::Operation* op) {
        if (op->use_empty() && IsHarmless(op)) op->erase();
      });
}

}  // namespace

bool OnlyAddsGuards(mlir::ModuleOp source, mlir::ModuleOp target) {
  const llvm::SmallVector<OpOperand*> before = GuardableUses(source);
  const auto has_more = [](auto uses) {
    return CountGuards(*std::get<1>(uses)) > CountGuards(*std::get<0>(uses));
  };
  if (llvm::none_of(llvm::zip(before, GuardableUses(target)), has_more)) {
    return false;
  }
  const mlir::OwningOpRef<mlir::ModuleOp> plain = source.clone();
  const mlir::OwningOpRef<mlir::ModuleOp> stripped = target.clone();
  for (auto uses : llvm::zip(before, GuardableUses(*stripped))) {
    OpOperand& use = *std::get<1>(uses);
    if (has_more(uses)) use.set(Unguarded(use.get(), use));
  }
  EraseUnusedGuardOps(*plain);
  EraseUnusedGuardOps(*stripped);
  return mlir::OperationEquivalence::isEquivalentTo(
      *plain, *stripped, mlir::OperationEquivalence::IgnoreLocations);
}

}  // namespace tileproof
