// The float ops of the arith dialect.

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "verify/replay/ops/elementwise.h"
#include "verify/replay/ops/floats.h"

namespace tileproof::replay {
namespace {

namespace arith = mlir::arith;

template <auto kFunction>
Kernel Arithmetic(ElementType type) {
  return [=](Machine& machine, const Scalar* in) {
    return kFunction(machine, type, in[0], in[1]);
  };
}

Scalar Subtract(const Machine& machine, const ElementType& type, Scalar a,
                Scalar b) {
  return Add(machine, type, a, Negate(b));
}

Scalar Remainder(const Machine&, const ElementType&, Scalar a, Scalar b) {
  if (a.error > 0 || b.error > 0) return Scalar::Open();
  return Scalar::Real(std::fmod(a.real(), b.real()));
}

Kernel Extreme(bool is_max, bool skips_nan) {
  return [=](Machine& machine, const Scalar* in) {
    const double a = in[0].real();
    const double b = in[1].real();
    if (std::isnan(a)) return in[skips_nan];
    if (std::isnan(b)) return in[!skips_nan];
    bool less = a < b;
    if (a == b && std::signbit(a) != std::signbit(b)) {
      // maxnumf and minnumf may give either zero.
      if (skips_nan && !machine.options().ignores_zero_sign) {
        return Scalar::Open();
      }
      less = std::signbit(a);
    }
    Scalar result = in[less == is_max];
    const Scalar other = in[less != is_max];
    if (std::abs(a - b) <= other.error + result.error) {
      result.error = std::max(result.error, other.error);
    }
    return result;
  };
}

void CompileComparison(Compiler& compiler, arith::CmpFOp op) {
  using Predicate = arith::CmpFPredicate;
  const Predicate predicate = op.getPredicate();
  const llvm::StringRef name = stringifyEnum(predicate);
  const llvm::StringRef relation = name.drop_front();
  const bool always = predicate == Predicate::AlwaysTrue;
  const bool ordered = always || predicate == Predicate::ORD;
  auto among = [&](std::initializer_list<llvm::StringRef> relations) {
    return ordered || llvm::is_contained(relations, relation);
  };
  const bool if_less = among({"lt", "le", "ne"});
  const bool if_equal = among({"eq", "le", "ge"});
  const bool if_greater = among({"gt", "ge", "ne"});
  const bool if_nan = always || name.starts_with("u");
  const bool ignores_rounding = op.getLhs() == op.getRhs() ||
                                (if_less == if_equal && if_equal == if_greater);
  EmitFloatOp(compiler, op, [=](Machine&, const Scalar* in) {
    const double a = in[0].real();
    const double b = in[1].real();
    if (std::isunordered(a, b)) return Scalar::Bool(if_nan);
    Scalar result = Scalar::Bool(a < b    ? if_less
                                 : a == b ? if_equal
                                          : if_greater);
    const double error = static_cast<double>(in[0].error) + in[1].error;
    // It keeps its bits, for a select between the two.
    if (!ignores_rounding && error > 0 && std::abs(a - b) <= error) {
      result.state = Scalar::kOpen;
    }
    return result;
  });
}

void CompileResize(Compiler& compiler, mlir::Operation* op) {
  if (auto narrowing = mlir::dyn_cast<arith::TruncFOp>(op)) {
    constexpr auto kNearest = arith::RoundingMode::to_nearest_even;
    if (narrowing.getRoundingmode().value_or(kNearest) != kNearest) {
      return compiler.Refuse();
    }
  }
  EmitFloatOp(
      compiler, op,
      [type = TypeOf(op->getResult(0))](Machine& machine, const Scalar* in) {
        return Convert(machine, type, in[0]);
      });
}

void CompileFromInteger(bool is_signed, Compiler& compiler,
                        mlir::Operation* op) {
  const ElementType from = TypeOf(op->getOperand(0));
  const ElementType to = TypeOf(op->getResult(0));
  EmitFloatOp(compiler, op, [=](Machine& machine, const Scalar* in) {
    const llvm::APInt bits(from.width(), from.Unsigned(in[0].bits));
    if ((is_signed ? bits.abs() : bits).getActiveBits() <= 53) {
      return Convert(machine, to, Scalar::Real(bits.roundToDouble(is_signed)));
    }
    llvm::APFloat value(to.semantics());
    value.convertFromAPInt(bits, is_signed, llvm::APFloat::rmNearestTiesToEven);
    return FloatConstant(machine, to, value.convertToDouble());
  });
}

void CompileToInteger(bool is_signed, Compiler& compiler, mlir::Operation* op) {
  const ElementType to = TypeOf(op->getResult(0));
  const double limit = std::ldexp(1.0, to.width() - is_signed);
  // No arithmetic lies between the two that could be reordered.
  const bool of_constant =
      op->getOperand(0).getDefiningOp<arith::ConstantOp>() != nullptr;
  EmitFloatOp(compiler, op, [=](Machine&, const Scalar* in) {
    const Scalar whole =
        ApplyStep(std::trunc, of_constant ? Scalar::Real(in[0].real()) : in[0]);
    if (!whole.known()) return whole;
    const double value = whole.real();
    if (!(value >= (is_signed ? -limit : 0) && value < limit)) {
      return Scalar::Poison();
    }
    return Scalar::Integer(is_signed ? static_cast<int64_t>(value)
                                     : to.Wrap(static_cast<uint64_t>(value)));
  });
}

void CompileBitcast(Compiler& compiler, mlir::Operation* op) {
  if (mlir::isa<mlir::MemRefType>(op->getResult(0).getType())) {
    return compiler.Refuse();
  }
  const ElementType from = TypeOf(op->getOperand(0));
  const ElementType to = TypeOf(op->getResult(0));
  EmitFloatOp(compiler, op, [=](Machine& machine, const Scalar* in) {
    return HasFixedBits(machine, from, in[0]) ? to.Decode(from.Encode(in[0]))
                                              : Scalar::Open();
  });
}

}  // namespace

Kernel FloatKernel(llvm::StringRef name, const ElementType& type) {
  if (name == "addf") return Arithmetic<Add>(type);
  if (name == "subf") return Arithmetic<Subtract>(type);
  if (name == "mulf") return Arithmetic<Multiply>(type);
  if (name == "divf") return Arithmetic<Divide>(type);
  if (name == "remf") return Arithmetic<Remainder>(type);
  return Extreme(name.starts_with("max"), name.ends_with("numf"));
}

Kernel WithFastMath(Compiler& compiler, mlir::Operation* op, int arity,
                    Kernel kernel) {
  using Flags = arith::FastMathFlags;
  auto flagged = mlir::dyn_cast<arith::ArithFastMathInterface>(op);
  if (!flagged || !flagged.getFastMathFlagsAttr()) return kernel;
  auto has = [flags = flagged.getFastMathFlagsAttr().getValue()](Flags flag) {
    return bitEnumContainsAny(flags, flag);
  };
  Allowances& latitude = compiler.program().latitude;
  latitude.reassoc |= has(Flags::reassoc | Flags::arcp | Flags::afn);
  latitude.contract |= has(Flags::contract);
  latitude.nsz |= has(Flags::nsz);
  // A vector.reduction of integers may have the flags too.
  if (!has(Flags::nnan | Flags::ninf) ||
      !TypeOf(op->getOperand(0)).is_float()) {
    return kernel;
  }
  auto excluded = [no_nan = has(Flags::nnan),
                   no_infinity = has(Flags::ninf)](Scalar value) {
    return (no_nan && std::isnan(value.real())) ||
           (no_infinity && std::isinf(value.real()));
  };
  const bool gives_float = TypeOf(op->getResult(0)).is_float();
  return [=, kernel = std::move(kernel)](Machine& machine, const Scalar* in) {
    const Scalar result = kernel(machine, in);
    const bool broken = std::any_of(in, in + arity, excluded) ||
                        (gives_float && result.known() && excluded(result));
    return broken ? Scalar::Poison() : result;
  };
}

void EmitFloatOp(Compiler& compiler, mlir::Operation* op, Kernel kernel) {
  // An integer operand, such as an exponent, comes after the floats.
  const auto floats = llvm::count_if(op->getOperands(), [](mlir::Value value) {
    return TypeOf(value).is_float();
  });
  EmitElementwise(
      compiler, op->getResult(0),
      WithFastMath(compiler, op, static_cast<int>(floats), std::move(kernel)));
}

void AddFloatOps(OpTable& table) {
  for (const char* name : {"addf", "subf", "mulf", "divf", "remf", "maximumf",
                           "minimumf", "maxnumf", "minnumf"}) {
    table.Add(absl::StrCat("arith.", name), [=](Compiler& compiler,
                                                mlir::Operation* op) {
      EmitFloatOp(compiler, op, FloatKernel(name, TypeOf(op->getResult(0))));
    });
  }
  table.Add(+[](Compiler& compiler, arith::NegFOp op) {
    EmitFloatOp(compiler, op,
                [type = TypeOf(op)](Machine& machine, const Scalar* in) {
                  return Convert(machine, type, Negate(in[0]));
                });
  });
  table.Add(CompileComparison);
  table.Add("arith.extf", CompileResize);
  table.Add("arith.truncf", CompileResize);
  table.Add("arith.sitofp", std::bind_front(CompileFromInteger, true));
  table.Add("arith.uitofp", std::bind_front(CompileFromInteger, false));
  table.Add("arith.fptosi", std::bind_front(CompileToInteger, true));
  table.Add("arith.fptoui", std::bind_front(CompileToInteger, false));
  table.Add("arith.bitcast", CompileBitcast);
  table.Add("tensor.bitcast", CompileBitcast);
}

}  // namespace tileproof::replay
