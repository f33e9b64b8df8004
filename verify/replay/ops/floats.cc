#include "verify/replay/ops/floats.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tileproof::replay {
namespace {

using std::abs;
using std::isfinite;

constexpr double kLeastError = std::numeric_limits<float>::min();

// Whether the product with an infinity depends on how `a` was rounded.
bool MayBeZero(Scalar a) { return a.error > 0 && abs(a.real()) <= a.error; }

// The product or quotient of operands of which one is not finite.
Scalar NonFinite(double result, Scalar a, Scalar b) {
  if (std::isunordered(a.real(), b.real())) return Scalar::Real(result);
  return MayBeZero(a) || MayBeZero(b) ? Scalar::Open() : Scalar::Real(result);
}

// What a product or quotient that has left the range of doubles may have lost.
double Underflow(double result, double a, double b) {
  return a != 0 && b != 0 && abs(result) < 0x1p-900 ? kLeastError : 0;
}

}  // namespace

Scalar WithError(double value, double error) {
  if (error == 0) return Scalar::Real(value);
  // The factor makes up for rounding the bound itself.
  const auto bound =
      static_cast<float>(std::max(error * (1 + 0x1p-22), kLeastError));
  if (!isfinite(error) || !isfinite(bound)) return Scalar::Open();
  return Scalar::Real(value, bound);
}

Scalar FloatConstant(const Machine& machine, const ElementType& type,
                     double value) {
  // The largest float is a stand-in for infinity.
  if (!machine.options().bounds_errors || !(abs(value) < type.largest())) {
    return Scalar::Real(value);
  }
  return WithError(value, abs(value) * type.epsilon());
}

Scalar Negate(Scalar a) { return Scalar::Real(-a.real(), a.error); }

Scalar Convert(const Machine& machine, const ElementType& type, Scalar a) {
  const double result = type.Round(a.real());
  if (!machine.options().bounds_errors || !isfinite(a.real())) {
    return Scalar::Real(result);
  }
  return WithError(result, a.error + abs(result - a.real()));
}

// A double has over twice the precision of any narrower type, so rounding
// first to a double and then to that type is the same as rounding once.
Scalar Add(const Machine& machine, const ElementType& type, Scalar a,
           Scalar b) {
  const double x = a.real();
  const double y = b.real();
  const double sum = x + y;
  const double result = type.Round(sum);
  if (!machine.options().bounds_errors || !isfinite(x) || !isfinite(y)) {
    return Scalar::Real(result);
  }
  const double lost = abs(x) >= abs(y) ? y - (sum - x) : x - (sum - y);
  return WithError(result, abs(result - sum) + abs(lost) + a.error + b.error);
}

Scalar Multiply(const Machine& machine, const ElementType& type, Scalar a,
                Scalar b) {
  const double x = a.real();
  const double y = b.real();
  const double result = type.Round(x * y);
  if (!machine.options().bounds_errors) return Scalar::Real(result);
  if (!isfinite(x) || !isfinite(y)) return NonFinite(result, a, b);
  return WithError(result, abs(std::fma(x, y, -result)) +
                               Underflow(result, x, y) + abs(x) * b.error +
                               (abs(y) + b.error) * a.error);
}

Scalar Divide(const Machine& machine, const ElementType& type, Scalar a,
              Scalar b) {
  const double x = a.real();
  const double y = b.real();
  const double result = type.Round(x / y);
  if (IsUnsignedZero(machine, b) && !std::isnan(x)) return Scalar::Open();
  if (!machine.options().bounds_errors) return Scalar::Real(result);
  if (!isfinite(x) || !isfinite(y) || y == 0) return NonFinite(result, a, b);
  if (MayBeZero(b)) return Scalar::Open();
  return WithError(result,
                   abs(std::fma(result, y, -x) / y) + Underflow(result, x, y) +
                       (a.error + abs(x / y) * b.error) / (abs(y) - b.error));
}

Scalar FusedMultiplyAdd(const Machine& machine, const ElementType& type,
                        Scalar a, Scalar b, Scalar c) {
  double result = 0;
  if (type.width() == 32) {
    result =
        std::fma(static_cast<float>(a.real()), static_cast<float>(b.real()),
                 static_cast<float>(c.real()));
  } else {
    llvm::APFloat value = type.ToAPFloat(a.real());
    value.fusedMultiplyAdd(type.ToAPFloat(b.real()), type.ToAPFloat(c.real()),
                           llvm::APFloat::rmNearestTiesToEven);
    result = value.convertToDouble();
  }
  if (!machine.options().bounds_errors) return Scalar::Real(result);
  const Scalar product = Multiply(machine, type, a, b);
  if (!product.known()) return product;
  const Scalar sum = Add(machine, type, product, c);
  if (!sum.known() || !isfinite(sum.real())) return sum;
  return WithError(result, sum.error + abs(result - sum.real()));
}

Scalar ApplyStep(double (*function)(double), Scalar a) {
  if (a.error > 0) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    if (function(std::nextafter(a.real() - a.error, -kInfinity)) !=
        function(std::nextafter(a.real() + a.error, kInfinity))) {
      return Scalar::Open();
    }
  }
  const double result = function(a.real());
  // A zero takes its sign from the operand.
  return WithError(result, result == 0 && MayBeZero(a) ? kLeastError : 0);
}

}  // namespace tileproof::replay
