// The float ops of the math dialect. MLIR does not say how accurate most of
// them are, so their results have an error, which MachineOptions can vary.

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "verify/replay/ops/elementwise.h"
#include "verify/replay/ops/floats.h"

namespace tileproof::replay {
namespace {

// Units in the last place by which a library may miss.
constexpr double kLibraryError = 4;

// A function of one operand ignores the second.
using Function = double (*)(double, double);

template <double (*kFunction)(double)>
double Unary(double x, double) {
  return kFunction(x);
}

const llvm::StringMap<Function>& Library() {
  static const auto* const kLibrary = new llvm::StringMap<Function>{
      {"math.acos", Unary<std::acos>},
      {"math.acosh", Unary<std::acosh>},
      {"math.asin", Unary<std::asin>},
      {"math.asinh", Unary<std::asinh>},
      {"math.atan", Unary<std::atan>},
      {"math.atan2", std::atan2},
      {"math.atanh", Unary<std::atanh>},
      {"math.cbrt", Unary<std::cbrt>},
      {"math.cos", Unary<std::cos>},
      {"math.cosh", Unary<std::cosh>},
      {"math.erf", Unary<std::erf>},
      {"math.erfc", Unary<std::erfc>},
      {"math.exp", Unary<std::exp>},
      {"math.exp2", Unary<std::exp2>},
      {"math.expm1", Unary<std::expm1>},
      {"math.fpowi", std::pow},
      {"math.log", Unary<std::log>},
      {"math.log10", Unary<std::log10>},
      {"math.log1p", Unary<std::log1p>},
      {"math.log2", Unary<std::log2>},
      {"math.powf", std::pow},
      {"math.rsqrt", [](double x, double) { return 1 / std::sqrt(x); }},
      {"math.sin", Unary<std::sin>},
      {"math.sinh", Unary<std::sinh>},
      {"math.tan", Unary<std::tan>},
      {"math.tanh", Unary<std::tanh>},
  };
  return *kLibrary;
}

bool DependsOnZeroSign(const Machine& machine, Function function, Scalar a,
                       Scalar b) {
  const bool flip_a = IsUnsignedZero(machine, a);
  const bool flip_b = IsUnsignedZero(machine, b);
  if (!flip_a && !flip_b) return false;
  const double value = function(a.real(), b.real());
  return !std::isnan(value) &&
         ((flip_a && function(-a.real(), b.real()) != value) ||
          (flip_b && function(a.real(), -b.real()) != value));
}

// How far the operands' errors can move the result. NaN if that is not clear.
double Spread(Function function, Scalar a, Scalar b) {
  const double value = function(a.real(), b.real());
  // Only a power of 1 or to 0 drops a NaN.
  const auto passes_nan = [](Scalar nan, Scalar other, double exception) {
    return std::isnan(nan.real()) &&
           std::abs(other.real() - exception) > other.error;
  };
  if (passes_nan(a, b, 0) || passes_nan(b, a, 1)) return 0;
  double spread = 0;
  for (Scalar operand : {a, b}) {
    // Over a wider range the ends say little of what lies between them.
    if (operand.error > std::min(0.1, std::abs(operand.real()))) return NAN;
  }
  if (a.error == 0 && b.error == 0) return 0;
  for (double x : {a.real() - a.error, a.real() + a.error}) {
    for (double y : {b.real() - b.error, b.real() + b.error}) {
      spread += std::abs(function(x, y) - value);
    }
  }
  return spread + std::abs(value) * 0x1p-48;
}

// `ulps` is the error that an implementation may have besides rounding.
Scalar Call(Machine& machine, const ElementType& type, Function function,
            double ulps, Scalar a, Scalar b) {
  if (DependsOnZeroSign(machine, function, a, b)) return Scalar::Open();
  const double value = function(a.real(), b.real());
  const double ulp =
      std::max(std::abs(value), type.smallest_normal()) * type.epsilon();
  double result = type.Round(value);
  if (ulps > 0) {
    machine.used_library = true;
    if (const int bias = machine.options().library_bias;
        bias != 0 && std::isnormal(result)) {
      llvm::APFloat next = type.ToAPFloat(result);
      next.next(/*nextDown=*/bias < 0);
      result = next.convertToDouble();
    }
  }
  if (!machine.options().bounds_errors) return Scalar::Real(result);
  const double spread = Spread(function, a, b);
  const bool exactly_infinite =
      std::isinf(value) && (std::isinf(a.real()) || a.real() == 0);
  if (std::isnan(value) || exactly_infinite) return WithError(result, spread);
  return WithError(result, spread + (ulps + 1) * ulp);
}

Kernel UnaryKernel(ElementType type, Function function, double ulps) {
  return [=](Machine& machine, const Scalar* in) {
    return Call(machine, type, function, ulps, in[0], Scalar::Real(1));
  };
}

Function UseLibrary(Compiler& compiler, llvm::StringRef name,
                    const ElementType& type) {
  compiler.program().library.insert(
      absl::StrCat(name.str(), ".", type.width()));
  return Library().at(name);
}

// With the flag `afn`, a few correct bits are all that can be counted on.
double AllowedError(mlir::Operation* op, double otherwise) {
  const auto flags = mlir::cast<mlir::arith::ArithFastMathInterface>(op)
                         .getFastMathFlagsAttr();
  if (!flags ||
      !bitEnumContainsAny(flags.getValue(), mlir::arith::FastMathFlags::afn)) {
    return otherwise;
  }
  return std::max(kLibraryError, 0x1p-6 / TypeOf(op->getResult(0)).epsilon());
}

void CompileLibraryCall(Compiler& compiler, mlir::Operation* op) {
  const ElementType type = TypeOf(op->getResult(0));
  const Function function =
      UseLibrary(compiler, op->getName().getStringRef(), type);
  const double ulps = AllowedError(op, kLibraryError);
  if (op->getNumOperands() == 1) {
    return EmitFloatOp(compiler, op, UnaryKernel(type, function, ulps));
  }
  const bool counts = !TypeOf(op->getOperand(1)).is_float();
  EmitFloatOp(compiler, op, [=](Machine& machine, const Scalar* in) {
    if (!counts) return Call(machine, type, function, ulps, in[0], in[1]);
    // An integer power may be a chain of products, each of them rounded.
    const auto exponent = static_cast<double>(in[1].bits);
    if (std::abs(exponent) > 1024) return Scalar::Open();
    return Call(machine, type, function, ulps + std::abs(exponent), in[0],
                Scalar::Real(exponent));
  });
}

using Exact = Scalar (*)(Machine&, const ElementType&, const Scalar*);

void AddExact(OpTable& table, llvm::StringRef name, Exact function) {
  table.Add(name, [=](Compiler& compiler, mlir::Operation* op) {
    const ElementType type = TypeOf(op->getOperand(0));
    EmitFloatOp(compiler, op, [=](Machine& machine, const Scalar* in) {
      return function(machine, type, in);
    });
  });
}

template <double (*kFunction)(double)>
Scalar Rounding(Machine&, const ElementType&, const Scalar* in) {
  return ApplyStep(kFunction, in[0]);
}

template <bool (*kTest)(double)>
Scalar Classify(Machine&, const ElementType&, const Scalar* in) {
  return Scalar::Bool(kTest(in[0].real()));
}

Scalar IsNormal(Machine&, const ElementType& type, const Scalar* in) {
  const double above = std::abs(in[0].real()) - type.smallest_normal();
  if (in[0].error > 0 && std::abs(above) <= in[0].error) return Scalar::Open();
  return Scalar::Bool(above >= 0 && std::isfinite(above));
}

Scalar Magnitude(Machine&, const ElementType&, const Scalar* in) {
  return Scalar::Real(std::abs(in[0].real()), in[0].error);
}

Scalar CopySign(Machine& machine, const ElementType&, const Scalar* in) {
  if (std::isnan(in[0].real())) return in[0];
  const double sign = in[1].real();
  if (std::isnan(sign) || IsUnsignedZero(machine, in[1]) ||
      (in[1].error > 0 && std::abs(sign) <= in[1].error)) {
    return Scalar::Open();
  }
  return Scalar::Real(std::copysign(in[0].real(), sign), in[0].error);
}

Scalar Fma(Machine& machine, const ElementType& type, const Scalar* in) {
  return FusedMultiplyAdd(machine, type, in[0], in[1], in[2]);
}

}  // namespace

Kernel LibraryKernel(Compiler& compiler, llvm::StringRef name,
                     const ElementType& type) {
  return UnaryKernel(type, UseLibrary(compiler, name, type), kLibraryError);
}

void AddMathOps(OpTable& table) {
  for (const auto& entry : Library()) {
    table.Add(entry.getKey(), CompileLibraryCall);
  }
  table.Add("math.sqrt", [](Compiler& compiler, mlir::Operation* op) {
    EmitFloatOp(compiler, op,
                UnaryKernel(TypeOf(op->getResult(0)), Unary<std::sqrt>,
                            AllowedError(op, 0)));
  });
  AddExact(table, "math.absf", Magnitude);
  AddExact(table, "math.copysign", CopySign);
  AddExact(table, "math.fma", Fma);
  AddExact(table, "vector.fma", Fma);
  AddExact(table, "math.ceil", Rounding<std::ceil>);
  AddExact(table, "math.floor", Rounding<std::floor>);
  AddExact(table, "math.round", Rounding<std::round>);
  AddExact(table, "math.roundeven", Rounding<std::nearbyint>);
  AddExact(table, "math.trunc", Rounding<std::trunc>);
  AddExact(table, "math.isfinite", Classify<std::isfinite>);
  AddExact(table, "math.isinf", Classify<std::isinf>);
  AddExact(table, "math.isnan", Classify<std::isnan>);
  AddExact(table, "math.isnormal", IsNormal);
}

}  // namespace tileproof::replay
