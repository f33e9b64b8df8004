#include "codegen/plan/evaluator.h"

#include <optional>
#include <utility>

#include "codegen/op_error.h"
#include "ir/subview.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

namespace affine = ::mlir::affine;
namespace arith = ::mlir::arith;
namespace memref = ::mlir::memref;
namespace tensor = ::mlir::tensor;
using enum LaunchExpr::Op;
using Formulas = std::vector<Formula>;

constexpr int64_t kMaxFormulaNodes = 4096;

absl::Status Unsupported(mlir::Operation* op) {
  return OpError(op, "cannot be compiled");
}

bool IsWide(mlir::Type type) { return type.isIndex() || type.isInteger(64); }

std::optional<Formula> ConstantBits(mlir::Value value) {
  if (llvm::APInt integer; matchPattern(value, mlir::m_ConstantInt(&integer))) {
    if (integer.getBitWidth() == 1) return integer.getZExtValue();
    return integer.trySExtValue();
  }
  if (llvm::APFloat x(0.0); matchPattern(value, mlir::m_ConstantFloat(&x))) {
    return x.bitcastToAPInt().trySExtValue();
  }
  return std::nullopt;
}

Formula FoldMap(mlir::AffineMap map, const Formulas& operands,
                LaunchExpr::Op combine) {
  std::optional<Formula> result;
  for (mlir::AffineExpr expr : map.getResults()) {
    const Formula next = Evaluate(expr, map.getNumDims(), operands);
    result = result ? Formula::Apply(combine, {*result, next}) : next;
  }
  return *result;
}

std::optional<Formula> Compare(arith::CmpIPredicate predicate,
                               const Formulas& x) {
  using enum arith::CmpIPredicate;
  if (predicate == eq) return Equal(x[0], x[1]);
  if (predicate == ne) return 1 - Equal(x[0], x[1]);
  if (predicate == sle) return AtMost(x[0], x[1]);
  if (predicate == sge) return AtMost(x[1], x[0]);
  if (predicate == slt) return AtMost(x[0] + 1, x[1]);
  if (predicate == sgt) return AtMost(x[1] + 1, x[0]);
  return std::nullopt;
}

// For an op on 64-bit integers, which are assumed not to overflow.
std::optional<Formula> Arithmetic(mlir::Operation* op, const Formulas& x) {
  using Result = std::optional<Formula>;
  const bool natural = llvm::all_of(
      x, [](auto& operand) { return operand.bounds().lower >= 0; });
  auto apply = [&](LaunchExpr::Op code) { return Formula::Apply(code, x); };
  auto if_natural = [&](LaunchExpr::Op code) {
    return natural ? Result(apply(code)) : std::nullopt;
  };
  return llvm::TypeSwitch<mlir::Operation*, Result>(op)
      .Case([&](arith::AddIOp) { return x[0] + x[1]; })
      .Case([&](arith::SubIOp) { return x[0] - x[1]; })
      .Case([&](arith::MulIOp) { return x[0] * x[1]; })
      .Case([&](arith::MinSIOp) { return apply(kMin); })
      .Case([&](arith::MaxSIOp) { return apply(kMax); })
      .Case([&](arith::FloorDivSIOp) { return apply(kFloorDiv); })
      .Case([&](arith::CeilDivSIOp) { return apply(kCeilDiv); })
      .Case([&](arith::DivSIOp) {
        return apply(natural ? kFloorDiv : kTruncDiv);
      })
      .Case([&](arith::RemSIOp) { return apply(natural ? kMod : kRem); })
      .Case([&](arith::MinUIOp) { return if_natural(kMin); })
      .Case([&](arith::MaxUIOp) { return if_natural(kMax); })
      .Case([&](arith::DivUIOp) { return if_natural(kFloorDiv); })
      .Case([&](arith::CeilDivUIOp) { return if_natural(kCeilDiv); })
      .Case([&](arith::RemUIOp) { return if_natural(kMod); })
      .Case([&](arith::SelectOp) { return apply(kSelect); })
      .Case([&](arith::CmpIOp cmp) { return Compare(cmp.getPredicate(), x); })
      .Case<affine::AffineApplyOp, affine::AffineMinOp>(
          [&](auto least) { return FoldMap(least.getMap(), x, kMin); })
      .Case([&](affine::AffineMaxOp most) {
        return FoldMap(most.getMap(), x, kMax);
      })
      .Default([](auto) { return std::nullopt; });
}

// For an op on values that are 0 or 1.
std::optional<Formula> Logic(mlir::Operation* op, const Formulas& x) {
  if (llvm::isa<arith::AndIOp>(op)) return x[0] * x[1];
  if (llvm::isa<arith::OrIOp>(op)) return Either(x[0], x[1]);
  if (llvm::isa<arith::XOrIOp>(op)) return 1 - Equal(x[0], x[1]);
  return std::nullopt;
}

// `basis` has no entry for the first digit.
Formula Digit(Formula position, llvm::ArrayRef<Formula> basis, size_t digit) {
  for (const Formula& size : llvm::reverse(basis.drop_front(digit))) {
    position = Formula::Apply(kFloorDiv, {position, size});
  }
  return digit == 0 ? position
                    : Formula::Apply(kMod, {position, basis[digit - 1]});
}

}  // namespace

Formula Evaluate(mlir::AffineExpr expr, unsigned dimensions,
                 llvm::ArrayRef<Formula> operands) {
  if (auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(expr)) {
    return constant.getValue();
  }
  if (auto dimension = llvm::dyn_cast<mlir::AffineDimExpr>(expr)) {
    return operands[dimension.getPosition()];
  }
  if (auto symbol = llvm::dyn_cast<mlir::AffineSymbolExpr>(expr)) {
    return operands[dimensions + symbol.getPosition()];
  }
  auto binary = llvm::cast<mlir::AffineBinaryOpExpr>(expr);
  const Formula a = Evaluate(binary.getLHS(), dimensions, operands);
  const Formula b = Evaluate(binary.getRHS(), dimensions, operands);
  using enum mlir::AffineExprKind;
  if (expr.getKind() == Add) return a + b;
  if (expr.getKind() == Mul) return a * b;
  if (expr.getKind() == Mod) return Formula::Apply(kMod, {a, b});
  return Formula::Apply(expr.getKind() == CeilDiv ? kCeilDiv : kFloorDiv,
                        {a, b});
}

void Evaluator::Define(mlir::Value value, absl::StatusOr<Meaning> meaning) {
  meanings_.insert_or_assign(value, std::move(meaning));
}

void Evaluator::DefineLoop(mlir::scf::ForOp op, const TileProgram::Loop& loop) {
  loops_[op] = loop;
  Define(op.getInductionVar(), loop.Counter());
}

void Evaluator::Visit(mlir::Operation* op) {
  for (mlir::OpResult result : op->getResults()) Define(result, Read(result));
}

absl::StatusOr<Evaluator::Meaning> Evaluator::Of(mlir::Value value) const {
  if (auto found = meanings_.find(value); found != meanings_.end()) {
    return found->second;
  }
  return Unsupported(value.getParentBlock()->getParentOp());
}

absl::StatusOr<View> Evaluator::ViewOf(mlir::Value value) const {
  TP_ASSIGN_OR_RETURN(Meaning meaning, Of(value));
  return std::get<View>(std::move(meaning));
}

absl::StatusOr<Formula> Evaluator::Number(mlir::OpFoldResult number) const {
  if (auto constant = llvm::dyn_cast<mlir::Attribute>(number)) {
    return llvm::cast<mlir::IntegerAttr>(constant).getInt();
  }
  TP_ASSIGN_OR_RETURN(Meaning meaning, Of(llvm::cast<mlir::Value>(number)));
  return std::get<Formula>(std::move(meaning));
}

absl::StatusOr<Formulas> Evaluator::Numbers(
    llvm::ArrayRef<mlir::OpFoldResult> numbers) const {
  Formulas formulas;
  for (mlir::OpFoldResult number : numbers) {
    TP_ASSIGN_OR_RETURN(formulas.emplace_back(), Number(number));
  }
  return formulas;
}

absl::StatusOr<Slice> Evaluator::SliceOf(
    mlir::OffsetSizeAndStrideOpInterface op) const {
  Slice slice;
  TP_ASSIGN_OR_RETURN(slice.offsets, Numbers(op.getMixedOffsets()));
  TP_ASSIGN_OR_RETURN(slice.sizes, Numbers(op.getMixedSizes()));
  TP_ASSIGN_OR_RETURN(slice.steps, Numbers(op.getMixedStrides()));
  slice.dropped = llvm::TypeSwitch<mlir::Operation*, llvm::SmallBitVector>(op)
                      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp,
                            tensor::ParallelInsertSliceOp>(
                          [](auto known) { return known.getDroppedDims(); })
                      .Case<memref::SubViewOp>(DroppedDimensions);
  return slice;
}

// A value that the launcher cannot work out is left to the kernel.
absl::StatusOr<View> Evaluator::ReadFill(mlir::linalg::FillOp fill) const {
  TP_ASSIGN_OR_RETURN(const View view, ViewOf(fill.output()));
  const absl::StatusOr<Formula> bits = Number(fill.value());
  return bits.ok() && fill.value().getType() ==
                          mlir::getElementTypeOrSelf(fill.output())
             ? view.Filled(*bits)
             : View::RowMajor(View::kComputed, view.sizes());
}

absl::StatusOr<View> Evaluator::ReadPad(tensor::PadOp pad) const {
  TP_ASSIGN_OR_RETURN(const View view, ViewOf(pad.getSource()));
  TP_ASSIGN_OR_RETURN(const Formulas low, Numbers(pad.getMixedLowPad()));
  TP_ASSIGN_OR_RETURN(const Formulas high, Numbers(pad.getMixedHighPad()));
  const mlir::Value value = pad.getConstantPaddingValue();
  if (!value || view.IsPadded()) return Unsupported(pad);
  std::optional<Formula> bits = ConstantBits(value);
  if (!bits) {
    TP_ASSIGN_OR_RETURN(bits, Number(value));
  }
  return view.Padded(low, high, *bits);
}

absl::StatusOr<Evaluator::Meaning> Evaluator::Read(
    mlir::OpResult result) const {
  mlir::Operation* op = result.getOwner();
  if (llvm::isa<mlir::RankedTensorType, mlir::MemRefType>(result.getType())) {
    return ReadView(result);
  }
  if (!result.getType().isIntOrIndexOrFloat()) return Unsupported(op);
  TP_ASSIGN_OR_RETURN(Formula number, ReadNumber(result));
  if (number.NodeCount() <= kMaxFormulaNodes) return number;
  return OpError(op, "ends a formula that is too large to compile");
}

absl::StatusOr<Formula> Evaluator::ReadNumber(mlir::OpResult result) const {
  mlir::Operation* op = result.getOwner();
  if (std::optional<Formula> bits = ConstantBits(result)) return *bits;
  if (llvm::isa<tensor::DimOp, memref::DimOp>(op)) {
    TP_ASSIGN_OR_RETURN(const View view, ViewOf(op->getOperand(0)));
    TP_ASSIGN_OR_RETURN(const Formula number, Number(op->getOperand(1)));
    const size_t dim = number.AsConstant().value_or(-1);
    if (dim < view.dims.size()) return view.dims[dim].size;
    return OpError(op, "needs a constant dimension below the rank");
  }
  // A condition is 0 or 1, and any other integer has its sign.
  if (llvm::isa<arith::IndexCastOp, arith::ExtSIOp, arith::ExtUIOp>(op) &&
      IsWide(result.getType()) &&
      op->getOperand(0).getType().isInteger(1) ==
          llvm::isa<arith::ExtUIOp>(op)) {
    return Number(op->getOperand(0));
  }
  const size_t flags = llvm::isa<arith::SelectOp>(op) ? 1 : 0;
  const bool is_logic =
      result.getType().isInteger(1) &&
      op->hasTrait<mlir::OpTrait::SameOperandsAndResultType>();
  if (!is_logic &&
      !llvm::all_of(op->getOperands().drop_front(flags).getTypes(), IsWide)) {
    return Unsupported(op);
  }
  TP_ASSIGN_OR_RETURN(
      const Formulas operands,
      Numbers(llvm::to_vector_of<mlir::OpFoldResult>(op->getOperands())));
  if (auto split = llvm::dyn_cast<affine::AffineDelinearizeIndexOp>(op)) {
    TP_ASSIGN_OR_RETURN(const Formulas basis,
                        Numbers(split.getEffectiveBasis()));
    return Digit(operands[0], basis, result.getResultNumber());
  }
  const std::optional<Formula> value =
      is_logic ? Logic(op, operands) : Arithmetic(op, operands);
  if (value) return *value;
  return Unsupported(op);
}

absl::StatusOr<View> Evaluator::ReadView(mlir::OpResult result) const {
  using Result = absl::StatusOr<View>;
  mlir::Operation* op = result.getOwner();
  auto type = llvm::cast<mlir::ShapedType>(result.getType());
  auto computed_in = [&](mlir::Value destination) -> Result {
    TP_ASSIGN_OR_RETURN(const View view, ViewOf(destination));
    return View::RowMajor(View::kComputed, view.sizes());
  };
  auto static_shape = [&](View::Contents contents) {
    return View::RowMajor(
        contents, Formulas(type.getShape().begin(), type.getShape().end()));
  };
  if (std::optional<Formula> bits = ConstantBits(result)) {
    return static_shape(View::kFilled).Filled(*bits);
  }
  return llvm::TypeSwitch<mlir::Operation*, Result>(op)
      .Case<tensor::EmptyOp, memref::AllocOp>([&](auto empty) -> Result {
        TP_ASSIGN_OR_RETURN(const auto sizes, Numbers(empty.getMixedSizes()));
        return View::RowMajor(View::kUninitialised, sizes);
      })
      .Case<tensor::CastOp, memref::CastOp>([&](auto cast) -> Result {
        TP_ASSIGN_OR_RETURN(View view, ViewOf(cast.getSource()));
        for (auto [dim, size] : llvm::zip_equal(view.dims, type.getShape())) {
          if (!mlir::ShapedType::isDynamic(size)) dim.size = size;
        }
        return view;
      })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
          [&](auto part) -> Result {
            TP_ASSIGN_OR_RETURN(const View view, ViewOf(part.getSource()));
            TP_ASSIGN_OR_RETURN(const Slice slice, SliceOf(part));
            return view.Sliced(slice);
          })
      .Case([&](memref::TransposeOp transpose) -> Result {
        TP_ASSIGN_OR_RETURN(View view, ViewOf(transpose.getIn()));
        const std::vector<View::Dim> dims = view.dims;
        for (auto [i, dim] : llvm::enumerate(view.dims)) {
          dim = dims[transpose.getPermutation().getDimPosition(i)];
        }
        return view;
      })
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>(
          [&](auto collapse) -> Result {
            TP_ASSIGN_OR_RETURN(const View view, ViewOf(collapse.getSrc()));
            return view.Collapsed(collapse.getReassociationIndices());
          })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>(
          [&](auto expand) -> Result {
            TP_ASSIGN_OR_RETURN(const View view, ViewOf(expand.getSrc()));
            TP_ASSIGN_OR_RETURN(
                const Formulas sizes,
                Numbers(mlir::getMixedValues(expand.getStaticOutputShape(),
                                             expand.getOutputShape(),
                                             op->getContext())));
            return view.Expanded(expand.getReassociationIndices(), sizes);
          })
      .Case([&](mlir::linalg::FillOp fill) { return ReadFill(fill); })
      .Case([&](tensor::PadOp pad) { return ReadPad(pad); })
      .Case([&](arith::ConstantOp) { return static_shape(View::kComputed); })
      .Case([&](mlir::scf::ForOp loop) {
        return computed_in(loop.getTiedLoopInit(result)->get());
      })
      .Case([&](mlir::DestinationStyleOpInterface update) {
        return computed_in(update.getTiedOpOperand(result)->get());
      })
      .Default([&](auto) { return Unsupported(op); });
}

}  // namespace tileproof
