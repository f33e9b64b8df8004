#include "verify/terms/constant_fold.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "llvm/ADT/APInt.h"

namespace tileproof::prover {
namespace {

using llvm::APFloat;
using llvm::APInt;

constexpr llvm::RoundingMode kNearest = APFloat::rmNearestTiesToEven;

APInt BitsOf(Term constant) {
  return APInt(64, constant.value()).zextOrTrunc(constant.sort().width);
}

std::optional<APInt> Divide(ScalarOp op, const APInt& a, const APInt& b) {
  if (b.isZero()) return std::nullopt;
  if (op == ScalarOp::kDivU) return a.udiv(b);
  if (op == ScalarOp::kRemU) return a.urem(b);
  if (op == ScalarOp::kCeilDivU) {
    return llvm::APIntOps::RoundingUDiv(a, b, APInt::Rounding::UP);
  }
  if (a.isMinSignedValue() && b.isAllOnes()) return std::nullopt;
  if (op == ScalarOp::kRemS) return a.srem(b);
  return llvm::APIntOps::RoundingSDiv(
      a, b,
      op == ScalarOp::kDivS       ? APInt::Rounding::TOWARD_ZERO
      : op == ScalarOp::kCeilDivS ? APInt::Rounding::UP
                                  : APInt::Rounding::DOWN);
}

std::optional<APInt> IntegerResult(ScalarOp op, int width, const APInt& a,
                                   const APInt& b) {
  switch (op) {
    case ScalarOp::kAdd:
      return a + b;
    case ScalarOp::kSub:
      return a - b;
    case ScalarOp::kMul:
      return a * b;
    case ScalarOp::kAnd:
      return a & b;
    case ScalarOp::kOr:
      return a | b;
    case ScalarOp::kXor:
      return a ^ b;
    case ScalarOp::kShl:
      return a.shl(b);
    case ScalarOp::kShrS:
      return a.ashr(b);
    case ScalarOp::kShrU:
      return a.lshr(b);
    case ScalarOp::kMinS:
      return llvm::APIntOps::smin(a, b);
    case ScalarOp::kMaxS:
      return llvm::APIntOps::smax(a, b);
    case ScalarOp::kMinU:
      return llvm::APIntOps::umin(a, b);
    case ScalarOp::kMaxU:
      return llvm::APIntOps::umax(a, b);
    case ScalarOp::kEqual:
      return APInt(1, a == b);
    case ScalarOp::kLessS:
      return APInt(1, a.slt(b));
    case ScalarOp::kLessU:
      return APInt(1, a.ult(b));
    case ScalarOp::kResizeS:
      return a.sextOrTrunc(width);
    case ScalarOp::kResizeU:
      return a.zextOrTrunc(width);
    default:
      return Divide(op, a, b);
  }
}

// Whether the op gives another number when there is room for all its bits.
bool Wraps(ScalarOp op, const APInt& a, const APInt& b, const APInt& result,
           bool is_signed) {
  constexpr int kRoom = 130;
  const auto widen = [&](const APInt& value) {
    return is_signed ? value.sext(kRoom) : value.zext(kRoom);
  };
  const bool resizes = op == ScalarOp::kResizeS || op == ScalarOp::kResizeU;
  const APInt second = op == ScalarOp::kShl ? b.zext(kRoom) : widen(b);
  return widen(result) !=
         (resizes ? widen(a) : IntegerResult(op, kRoom, widen(a), second));
}

Term FoldInteger(ScalarOperation operation, Sort sort, TermSpan operands) {
  Graph& graph = operands[0].graph();
  const ScalarOp op = operation.op;
  const APInt a = BitsOf(operands[0]);
  const APInt b = BitsOf(operands.back());
  if ((op == ScalarOp::kShl || op == ScalarOp::kShrS ||
       op == ScalarOp::kShrU) &&
      b.uge(sort.width)) {
    return graph.Poison(sort);
  }
  const std::optional<APInt> result = IntegerResult(op, sort.width, a, b);
  if (!result) return {};
  if (((operation.flags & kNoSignedWrap) && Wraps(op, a, b, *result, true)) ||
      ((operation.flags & kNoUnsignedWrap) &&
       Wraps(op, a, b, *result, false))) {
    return graph.Poison(sort);
  }
  return graph.Constant(sort, result->getSExtValue());
}

std::optional<APFloat> FloatResult(ScalarOp op, Sort sort,
                                   const std::vector<APFloat>& operands) {
  APFloat a = operands[0];
  const APFloat& b = operands.back();
  bool inexact = false;
  switch (op) {
    case ScalarOp::kAddF:
      return a + b;
    case ScalarOp::kSubF:
      return a - b;
    case ScalarOp::kMulF:
      return a * b;
    case ScalarOp::kDivF:
      return a / b;
    case ScalarOp::kNegF:
      return -a;
    case ScalarOp::kAbsF:
      return llvm::abs(a);
    case ScalarOp::kMaximumF:
      return llvm::maximum(a, b);
    case ScalarOp::kMinimumF:
      return llvm::minimum(a, b);
    case ScalarOp::kMaxNumF:
    case ScalarOp::kMinNumF:
      if (a.isZero() && b.isZero() && !a.bitwiseIsEqual(b)) return std::nullopt;
      return op == ScalarOp::kMaxNumF ? llvm::maximumnum(a, b)
                                      : llvm::minimumnum(a, b);
    case ScalarOp::kFma:
      a.fusedMultiplyAdd(operands[1], b, kNearest);
      return a;
    case ScalarOp::kResizeF:
      a.convert(FormatOf(sort), kNearest, &inexact);
      return a;
    default:
      return std::nullopt;
  }
}

FloatOutcome Compare(const APFloat& a, const APFloat& b) {
  switch (a.compare(b)) {
    case APFloat::cmpEqual:
      return kFloatEqual;
    case APFloat::cmpGreaterThan:
      return kFloatGreater;
    case APFloat::cmpLessThan:
      return kFloatLess;
    default:
      return kFloatUnordered;
  }
}

Term FoldFloat(ScalarOperation operation, Sort sort, TermSpan operands) {
  Graph& graph = operands[0].graph();
  const auto breaks_promise = [&](const APFloat& value) {
    return ((operation.flags & kNoNans) && value.isNaN()) ||
           ((operation.flags & kNoInfs) && value.isInfinity());
  };
  std::vector<APFloat> values;
  for (Term operand : operands) values.push_back(FloatValue(operand));
  if (absl::c_any_of(values, breaks_promise)) return graph.Poison(sort);
  if (operation.op == ScalarOp::kCompareF) {
    const bool holds = (operation.detail & Compare(values[0], values[1])) != 0;
    return graph.Constant(sort, holds ? -1 : 0);
  }
  const std::optional<APFloat> result = FloatResult(operation.op, sort, values);
  if (!result) return {};
  if (breaks_promise(*result)) return graph.Poison(sort);
  return FloatConstant(graph, *result);
}

}  // namespace

Term FoldConstants(ScalarOperation operation, Sort result, TermSpan operands) {
  if (operation.op == ScalarOp::kOpaque || operation.op == ScalarOp::kSelect ||
      !absl::c_all_of(
          operands, [](Term operand) { return operand.Is(Kind::kConstant); })) {
    return {};
  }
  if (operands[0].sort().IsFloat()) {
    return FoldFloat(operation, result, operands);
  }
  if (!result.IsFloat()) return FoldInteger(operation, result, operands);
  APFloat converted(FormatOf(result));
  converted.convertFromAPInt(BitsOf(operands[0]),
                             operation.op == ScalarOp::kSignedToF, kNearest);
  return FloatConstant(operands[0].graph(), converted);
}

Sort FloatSort(const llvm::fltSemantics& format) {
  return {Sort::Kind::kFloat,
          static_cast<uint8_t>(APFloat::getSizeInBits(format)),
          static_cast<uint8_t>(APFloat::SemanticsToEnum(format))};
}

const llvm::fltSemantics& FormatOf(Sort sort) {
  return APFloat::EnumToSemantics(
      static_cast<APFloat::Semantics>(sort.float_format));
}

Term FloatConstant(Graph& graph, const APFloat& value) {
  return graph.Constant(FloatSort(value.getSemantics()),
                        value.bitcastToAPInt().getSExtValue());
}

bool IsSameValue(Term a, Term b) {
  const auto is_nan = [](Term term) {
    return term && term.Is(Kind::kConstant) && term.sort().IsFloat() &&
           FloatValue(term).isNaN();
  };
  return a == b || (is_nan(a) && is_nan(b));
}

APFloat FloatValue(Term constant) {
  return {FormatOf(constant.sort()), BitsOf(constant)};
}

}  // namespace tileproof::prover
