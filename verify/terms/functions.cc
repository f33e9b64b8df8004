#include "verify/terms/functions.h"

#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/Support/MathExtras.h"
#include "verify/terms/constant_fold.h"

namespace tileproof::prover {
namespace {

using llvm::APFloat;

constexpr std::string_view kBitcast = "arith.bitcast";
constexpr std::string_view kSealed = "sealed";

// A call whose operands are all constants.
class Call {
 public:
  Call(ScalarOperation operation, Sort result, TermSpan operands)
      : graph_(operands[0].graph()),
        name_(operation.detail),
        result_(result),
        operands_(operands) {}

  Term Exact() const {
    const bool is_nan = operands_.back().sort().IsFloat() &&
                        FloatValue(operands_.back()).isNaN();
    // Only a NaN's bits are not certain.
    if (Is(kBitcast)) return is_nan ? Term() : Constant(operands_[0].value());
    if (!operands_[0].sort().IsFloat()) return OfIntegers();
    if (!result_.IsFloat()) return OfFloat(FloatValue(operands_[0]));
    if (!IsOrdinary() || (is_nan && Is("math.copysign"))) return {};
    const double x = Number(operands_[0]), y = Number(operands_.back());
    // A double has over twice the digits of any narrower float, so a square
    // root may be rounded twice.
    for (const auto& [name, value] : {std::pair("math.sqrt", std::sqrt(x)),
                                      {"math.ceil", std::ceil(x)},
                                      {"math.floor", std::floor(x)},
                                      {"math.round", std::round(x)},
                                      {"math.roundeven", std::nearbyint(x)},
                                      {"math.trunc", std::trunc(x)},
                                      {"math.copysign", std::copysign(x, y)},
                                      {"arith.remf", std::fmod(x, y)}}) {
      if (Is(name)) return Rounded(value);
    }
    return {};
  }

  Term Nearest() const {
    if (!IsOrdinary()) return {};
    const long double x = Number(operands_[0]), y = Number(operands_.back());
    for (const auto& [name, value] : {std::pair("math.acos", std::acos(x)),
                                      {"math.acosh", std::acosh(x)},
                                      {"math.asin", std::asin(x)},
                                      {"math.asinh", std::asinh(x)},
                                      {"math.atan", std::atan(x)},
                                      {"math.atan2", std::atan2(x, y)},
                                      {"math.atanh", std::atanh(x)},
                                      {"math.cbrt", std::cbrt(x)},
                                      {"math.cos", std::cos(x)},
                                      {"math.cosh", std::cosh(x)},
                                      {"math.erf", std::erf(x)},
                                      {"math.erfc", std::erfc(x)},
                                      {"math.exp", std::exp(x)},
                                      {"math.exp2", std::exp2(x)},
                                      {"math.expm1", std::expm1(x)},
                                      {"math.log", std::log(x)},
                                      {"math.log10", std::log10(x)},
                                      {"math.log1p", std::log1p(x)},
                                      {"math.log2", std::log2(x)},
                                      {"math.powf", std::pow(x, y)},
                                      {"math.sin", std::sin(x)},
                                      {"math.sinh", std::sinh(x)},
                                      {"math.tan", std::tan(x)},
                                      {"math.tanh", std::tanh(x)}}) {
      if (Is(name)) return Rounded(static_cast<double>(value));
    }
    return {};
  }

 private:
  bool Is(std::string_view name) const {
    return graph_.NameNumber(name) == name_;
  }
  Term Constant(uint64_t bits) const {
    return graph_.Constant(result_, llvm::SignExtend64(bits, result_.width));
  }

  // From floats to one of their format, which has infinities and both zeros.
  bool IsOrdinary() const {
    return result_.IsFloat() && APFloat::semanticsHasInf(FormatOf(result_)) &&
           absl::c_all_of(operands_,
                          [&](Term x) { return x.sort() == result_; });
  }
  static double Number(Term constant) {
    return FloatValue(constant).convertToDouble();
  }
  Term Rounded(double value) const {
    return FoldConstants({ScalarOp::kResizeF}, result_,
                         {FloatConstant(graph_, APFloat(value))});
  }

  Term OfIntegers() const {
    const llvm::APInt x =
        llvm::APInt(64, operands_[0].value()).trunc(operands_[0].sort().width);
    if (Is("math.ctlz")) return Constant(x.countl_zero());
    if (Is("math.cttz")) return Constant(x.countr_zero());
    if (Is("math.ctpop")) return Constant(x.popcount());
    if (!Is("math.ipowi") || operands_[1].value() < 0) return {};
    return Constant(
        llvm::APIntOps::pow(x, operands_[1].value()).getZExtValue());
  }

  Term OfFloat(const APFloat& x) const {
    if (Is("math.isfinite")) return Constant(x.isFinite());
    if (Is("math.isinf")) return Constant(x.isInfinity());
    if (Is("math.isnan")) return Constant(x.isNaN());
    if (Is("math.isnormal")) return Constant(x.isNormal());
    if (!Is("arith.fptosi") && !Is("arith.fptoui")) return {};
    llvm::APSInt whole(result_.width, Is("arith.fptoui"));
    bool is_exact = false;
    return x.convertToInteger(whole, APFloat::rmTowardZero, &is_exact) ==
                   APFloat::opInvalidOp
               ? graph_.Poison(result_)
               : Constant(whole.getZExtValue());
  }

  Graph& graph_;
  int64_t name_;
  Sort result_;
  TermSpan operands_;
};

bool IsCallOfConstants(ScalarOperation operation, TermSpan operands) {
  return operation.op == ScalarOp::kOpaque &&
         absl::c_all_of(operands, [](Term x) { return x.Is(Kind::kConstant); });
}

// An integer to the power of 0 or 1, or null.
Term TrivialPower(ScalarOperation operation, TermSpan operands) {
  const Term base = operands[0], exponent = operands.back();
  if (operation.op != ScalarOp::kOpaque || !exponent.AsConstant() ||
      operation.detail != base.graph().NameNumber("math.ipowi")) {
    return {};
  }
  if (exponent.IsConstant(1)) return base;
  return exponent.IsConstant(0) && !base.MayBePoison()
             ? FromInt(base.sort(), base.graph().Int(1))
             : Term();
}

// The result, which may be null, or poison if a promise of the call is broken.
Term IfPromisesHold(ScalarOperation operation, TermSpan operands, Term result) {
  const auto breaks = [&](Term value) {
    return value.sort().IsFloat() &&
           (((operation.flags & kNoNans) != 0 && FloatValue(value).isNaN()) ||
            ((operation.flags & kNoInfs) != 0 &&
             FloatValue(value).isInfinity()));
  };
  return result && (breaks(result) || absl::c_any_of(operands, breaks))
             ? result.graph().Poison(result.sort())
             : result;
}

}  // namespace

Term FoldFunction(ScalarOperation operation, Sort result, TermSpan operands) {
  if (!IsCallOfConstants(operation, operands)) {
    return TrivialPower(operation, operands);
  }
  return IfPromisesHold(operation, operands,
                        Call(operation, result, operands).Exact());
}

Term NearestValue(Term call) {
  return call.Is(Kind::kOp) &&
                 IsCallOfConstants(OperationOf(call), call.operands())
             ? IfPromisesHold(
                   OperationOf(call), call.operands(),
                   Call(OperationOf(call), call.sort(), call.operands())
                       .Nearest())
             : Term();
}

Term Sealed(Term value) {
  return Compute({ScalarOp::kOpaque, 0, value.graph().NameNumber(kSealed)},
                 {value});
}

bool IsSealed(Term term) {
  return IsOp(term, ScalarOp::kOpaque) &&
         OperationOf(term).detail == term.graph().NameNumber(kSealed);
}

Term Bitcast(Term value, Sort sort) {
  const int64_t name = value.graph().NameNumber(kBitcast);
  if (IsOp(value, ScalarOp::kOpaque) && OperationOf(value).detail == name)
    value = value[0];
  if (value.sort() == sort) return value;
  return Compute({ScalarOp::kOpaque, kSeesNanBits, name}, sort, {value});
}

}  // namespace tileproof::prover
