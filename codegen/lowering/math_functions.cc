// The functions that networks use most work in f32, on minimax polynomials. The
// rest work in f64, where short series leave only the last rounding's error.

#include "codegen/lowering/math_functions.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

#include "codegen/lowering/real.h"

namespace tileproof::lowering {
namespace {

using ::llvm::Value;
using ::std::numbers::ln10;
using ::std::numbers::ln2;
using ::std::numbers::log2e;
using ::std::numbers::pi;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// For a whole number. A NaN gives any integer.
Value* ToInteger(Real n) {
  return n.b->CreateFreeze(n.b->CreateFPToSI(n.value, n.b->getInt32Ty()));
}

Real Exp(Real x) {
  x = Clamped(x, -104, 89);
  const Real n = Nearest(x * log2e);
  constexpr double kHigh = static_cast<float>(ln2);
  const Real r = Fma(n, kHigh - ln2, Fma(n, -kHigh, x));
  return Scaled(Polynomial(r, {1, 1, 0.49999994, 0.166665211, 0.0416682735,
                               0.00836868025, 0.00138200994}),
                ToInteger(n));
}

// For an `x` that is not huge.
Real NearExp2(Real x) {
  const Real n = Nearest(x);
  return Scaled(
      Polynomial(x - n, {1, 0.693147182, 0.240226477, 0.0555035956,
                         0.00961849932, 0.00133909704, 0.000153293106}),
      ToInteger(n));
}

Real Exp2(Real x) { return NearExp2(Clamped(x, -151, 129)); }

// x = first * 2^second, with first from 2/3 to 4/3.
std::pair<Real, Real> SplitExponent(Real x) {
  Builder& b = *x.b;
  llvm::Type* type = x.value->getType();
  Value* parts = b.CreateIntrinsic(llvm::Intrinsic::frexp,
                                   {type, b.getInt32Ty()}, {x.value});
  const Real m = x.With(b.CreateExtractValue(parts, 0));
  const Real e = x.With(b.CreateSIToFP(b.CreateExtractValue(parts, 1), type));
  Value* is_low = m.Below(2.0 / 3);
  const Real doubled = m.Unless(is_low, m + m);
  return {doubled, e.Unless(is_low, e - 1)};
}

Real WithEndsOfLog(Real log, Real x) {
  log = log.Unless(x.Is(kInfinity), x);
  log = log.Unless(x.Is(0), -kInfinity);
  return log.Unless(x.Below(0), kNaN);
}

Real Log(Real x) {
  const auto [m, e] = SplitExponent(x);
  const Real f = m - 1;
  const Real tail =
      Polynomial(f, {-0.5, 0.333332151, -0.249998003, 0.20010446, -0.166803762,
                     0.140053064, -0.121857136, 0.139868975, -0.12885657});
  return WithEndsOfLog(Fma(e, ln2, Fma(tail * f, f, f)), x);
}

Real Tanh(Real x) {
  const Real a = Abs(x);
  const Real s = a * a;
  const Real tail = Polynomial(s, {-0.333332807, 0.133314103, -0.0537371412,
                                   0.0206308253, -0.00569581287});
  const Real near = Fma(tail * s, a, a);
  const Real far = x.Like(1) - x.Like(2) / (Exp(a + a) + 1);
  return WithSignOf(far.Unless(a.Below(0.625), near), x);
}

Real Erf(Real x) {
  const Real a = Abs(x).Unless(Abs(x).Above(4), 4);
  const Real near = Fma(
      Polynomial(a * a, {0.128379166, -0.37612626, 0.112835787, -0.0268533472,
                         0.0051871622, -0.00079978531, 7.80690316e-05}),
      a, a);
  const Real log2_of_erfc =
      Polynomial(a - 1, {-2.66841674, -3.80722141, -1.2164017, -0.059698768,
                         0.0139460135, -0.00237668632, 0.000195466302});
  const Real far = x.Like(1) - NearExp2(log2_of_erfc);
  return WithSignOf(far.Unless(a.Below(1), near), x);
}

Real Rsqrt(Real x) { return x.Like(1) / Sqrt(x); }

// From here on, each Real is an f64 whose f32 is wanted.

// The sum of x^k / divisor(k), for k below `terms`.
Real Series(Real x, int terms, double (*divisor)(int)) {
  std::vector<double> coefficients(terms);
  for (int k = 0; k < terms; ++k) coefficients[k] = 1 / divisor(k);
  return Polynomial(x, coefficients);
}

double Odd(int k) { return 2 * k + 1; }
double Factorial(int k) { return k < 2 ? 1 : k * Factorial(k - 1); }

// exp(x) = (1 + first) * 2^second.
std::pair<Real, Value*> SplitExp(Real x) {
  x = Clamped(x, -200, 200);
  const Real n = Nearest(x * log2e);
  const Real r = Fma(n, -ln2, x);
  return {r * Series(r, 9, [](int k) { return Factorial(k + 1); }),
          ToInteger(n)};
}

Real WideExp(Real x) {
  const auto [q, n] = SplitExp(x);
  return Scaled(q + 1, n);
}

Real Expm1(Real x) {
  const auto [q, n] = SplitExp(x);
  const Real power = Scaled(x.Like(1), n);
  return WithSignOf(Fma(q, power, power - 1), x);
}

// log(m) = 2 atanh((m - 1) / (m + 1)).
Real WideLog(Real x) {
  const auto [m, e] = SplitExponent(x);
  const Real s = (m - 1) / (m + 1);
  const Real series = Series(s * s, 8, Odd);
  return WithEndsOfLog(Fma(e, ln2, (s + s) * series), x);
}

Real Log1p(Real x) {
  const Real log = WideLog(x + 1);
  return log.Unless(Abs(x).Below(0x1p-27), x);
}

Real Log2(Real x) { return WideLog(x) * log2e; }
Real Log10(Real x) { return WideLog(x) * (1 / ln10); }
Real Cbrt(Real x) { return WithSignOf(WideExp(WideLog(Abs(x)) * (1. / 3)), x); }

Real Power(Real x, Real y) {
  if (y.value == y.Like(2).value) return x * x;
  Builder& b = *x.b;
  Real power = WideExp(WideLog(Abs(x)) * y);
  power = power.Unless(Abs(x).Is(1), 1);
  Value* is_whole = Nearest(y).Is(y);
  const Real half = y * 0.5;
  Value* is_odd = b.CreateAnd(is_whole, b.CreateNot(Nearest(half).Is(half)));
  power = power.Unless(is_odd, WithSignOf(power, x));
  Value* is_negative = b.CreateAnd({x.Below(0), x.Above(-kInfinity)});
  power = power.Unless(b.CreateAnd(is_negative, b.CreateNot(is_whole)), kNaN);
  return power.Unless(y.Is(0), 1);
}

Real Sinh(Real x) {
  const Real e = Expm1(Abs(x));
  return WithSignOf((e + e / (e + 1)) * 0.5, x);
}

Real Cosh(Real x) {
  const Real e = WideExp(x);
  return (e + x.Like(1) / e) * 0.5;
}

Real Asinh(Real x) {
  const Real a = Abs(x);
  const Real log = WideLog(a + Sqrt(Fma(a, a, 1)));
  return WithSignOf(log.Unless(a.Below(0x1p-14), a), x);
}

Real Acosh(Real x) {
  const Real log = WideLog(x + Sqrt(Fma(x, x, -1)));
  return log.Unless(x.Below(1), kNaN);
}

Real Atanh(Real x) {
  const Real a = Abs(x);
  return WithSignOf(Log1p((a + a) / (x.Like(1) - a)) * 0.5, x);
}

Real Erfc(Real x) {
  const Real a = Clamped(Abs(x), 0, 10.2);
  const Real t = x.Like(2) / (a + 2);
  const Real rest = Polynomial(
      t, {-1.265570559668, 1.001636321052, 0.355102609418, 0.2216655959253,
          -0.6942369999744, 1.617932405912, -3.462196726609, 4.133077142132,
          -2.711926670327, 0.9409077958513, -0.1363909076173});
  const Real tail = t * WideExp(Fma(-a, a, rest));
  return tail.Unless(x.Below(0), x.Like(2) - tail);
}

Real Atan2(Real y, Real x) {
  Value* is_steep = Abs(y).Above(Abs(x));
  const Real low = Abs(y).Unless(is_steep, Abs(x));
  const Real high = Abs(x).Unless(is_steep, Abs(y));
  Real t = low / high;
  t = t.Unless(low.Is(high), 1);
  t = t.Unless(x.b->CreateAnd({low.Is(0), high.Is(0)}), 0);
  // atan(t) = pi/4 + atan((t - 1) / (t + 1)).
  Value* is_far = t.Above(std::numbers::sqrt2 - 1);
  t = t.Unless(is_far, (t - 1) / (t + 1));
  Real angle = t * Series(-(t * t), 12, Odd);
  angle = angle.Unless(is_far, angle + pi / 4);
  angle = angle.Unless(is_steep, x.Like(pi / 2) - angle);
  angle = angle.Unless(x.b->CreateIsNeg(x.Bits()), x.Like(pi) - angle);
  return WithSignOf(angle, y);
}

Real OtherLeg(Real x) { return Sqrt(Fma(-x, x, 1)); }
Real Atan(Real x) { return Atan2(x, x.Like(1)); }
Real Asin(Real x) { return Atan2(x, OtherLeg(x)); }
Real Acos(Real x) { return Atan2(OtherLeg(x), x); }

// |x| as a part of a full turn, in units of 2^-64. It is the f32's significand
// times those 96 bits of 2/pi that neither make whole turns nor are too small
// to count. |x| must be at least 1/2.
Value* PartOfATurn(Real x) {
  static constexpr std::array<uint32_t, 8> kTwoOverPi = {
      0,          0xa2f9836e, 0x4e441529, 0xfc2757d1,
      0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
  Builder& b = *x.b;
  Value* bits = Abs(x).As(b.getFloatTy()).Bits();
  Value* first_bit = b.CreateSub(b.CreateLShr(bits, 23), b.getInt32(120));
  std::array<Value*, 4> words;
  for (auto [i, word] : llvm::enumerate(words)) {
    word = b.getInt32(kTwoOverPi[i]);
    for (int skip = 1; skip <= 4; ++skip) {
      word = b.CreateSelect(b.CreateICmpUGE(first_bit, b.getInt32(32 * skip)),
                            b.getInt32(kTwoOverPi[i + skip]), word);
    }
  }
  Value* significand = b.CreateZExt(
      b.CreateOr(b.CreateAnd(bits, 0x7fffff), 0x800000), b.getInt64Ty());
  std::array<Value*, 3> products;
  for (auto [i, product] : llvm::enumerate(products)) {
    Value* window = b.CreateIntrinsic(llvm::Intrinsic::fshl, {b.getInt32Ty()},
                                      {words[i], words[i + 1], first_bit});
    product = b.CreateMul(significand, b.CreateZExt(window, b.getInt64Ty()));
  }
  Value* high = b.CreateAdd(b.CreateShl(products[0], 32), products[1]);
  return b.CreateAdd(high, b.CreateLShr(products[2], 32));
}

// sin(|x| + quarters * pi/2).
Real SineOfSize(Real x, uint64_t quarters) {
  Builder& b = *x.b;
  Value* is_small = Abs(x).Below(0.5);
  Value* turn = b.CreateSelect(is_small, b.getInt64(0), PartOfATurn(x));
  Value* rest = b.CreateSIToFP(b.CreateShl(turn, 2), b.getDoubleTy());
  Real r = x.With(rest) * (pi * 0x1p-65);
  r = r.Unless(is_small, Abs(x));
  const Real s = -(r * r);
  const Real sine =
      r * Series(s, 6, [](int k) { return Factorial(2 * k + 1); });
  const Real cosine = Series(s, 6, [](int k) { return Factorial(2 * k); });
  // Its two top bits are the nearest quarter.
  turn = b.CreateAdd(turn, b.getInt64((2 * quarters + 1) << 61));
  Real result = sine.Unless(b.CreateIsNeg(b.CreateShl(turn, 1)), cosine);
  result = result.Unless(b.CreateIsNeg(turn), -result);
  return result.Unless(b.CreateNot(Abs(x).Below(kInfinity)), kNaN);
}

Real Cos(Real x) { return SineOfSize(x, 1); }
Real Sin(Real x) {
  const Real sine = SineOfSize(x, 0);
  return sine * WithSignOf(x.Like(1), x);
}
Real Tan(Real x) {
  const Real sine = Sin(x);
  return sine / Cos(x);
}

// Long division, 28 bits at a time. Each step is exact.
Real Remainder(Real x, Real y) {
  const Real divisor = Abs(y);
  const Real inverse = x.Like(1) / divisor;
  Real rest = Abs(x);
  for (int shift = 252; shift >= 0; shift -= 28) {
    const Real digit = Nearest(rest * (inverse * std::ldexp(1, -shift)));
    rest = Fma(-digit, divisor * std::ldexp(1, shift), rest);
  }
  rest = rest.Unless(rest.Below(0), rest + divisor);
  return WithSignOf(rest.Unless(Abs(x).Below(divisor), x), x);
}

struct Function {
  std::string_view op;
  int error_bound;
  bool is_wide;
  Real (*unary)(Real);
  Real (*binary)(Real, Real) = nullptr;
};

constexpr Function kFunctions[] = {
    {"math.exp", 2, false, Exp},
    {"math.exp2", 2, false, Exp2},
    {"math.log", 2, false, Log},
    {"math.tanh", 2, false, Tanh},
    {"math.erf", 2, false, Erf},
    {"math.rsqrt", 2, false, Rsqrt},
    {"math.expm1", 1, true, Expm1},
    {"math.log1p", 1, true, Log1p},
    {"math.log2", 1, true, Log2},
    {"math.log10", 1, true, Log10},
    {"math.cbrt", 1, true, Cbrt},
    {"math.erfc", 1, true, Erfc},
    {"math.sin", 1, true, Sin},
    {"math.cos", 1, true, Cos},
    {"math.tan", 1, true, Tan},
    {"math.asin", 1, true, Asin},
    {"math.acos", 1, true, Acos},
    {"math.atan", 1, true, Atan},
    {"math.sinh", 1, true, Sinh},
    {"math.cosh", 1, true, Cosh},
    {"math.asinh", 1, true, Asinh},
    {"math.acosh", 1, true, Acosh},
    {"math.atanh", 1, true, Atanh},
    {"math.atan2", 1, true, nullptr, Atan2},
    {"math.powf", 1, true, nullptr, Power},
    {"math.fpowi", 1, true, nullptr, Power},
    {"arith.remf", 0, true, nullptr, Remainder},
};

const Function* Find(std::string_view op) {
  const Function* found = std::ranges::find(kFunctions, op, &Function::op);
  return found == std::end(kFunctions) ? nullptr : found;
}

// A power of fpowi. One too large for an f64 keeps its sign and its parity.
Value* PowerAsFloat(Builder& b, Value* n) {
  if (n->getType()->isIntegerTy(64)) {
    Value* huge = b.CreateOr(b.CreateAnd(b.CreateAShr(n, 11), ~uint64_t{1}),
                             b.CreateAnd(n, 1));
    Value* size =
        b.CreateBinaryIntrinsic(llvm::Intrinsic::abs, n, b.getFalse());
    n = b.CreateSelect(b.CreateIsNull(b.CreateLShr(size, 53)), n, huge);
  }
  return b.CreateSIToFP(n, b.getDoubleTy());
}

}  // namespace

Value* ApplyFunction(Builder& b, std::string_view op,
                     llvm::ArrayRef<Value*> operands) {
  const Function* function = Find(op);
  llvm::Type* type = operands[0]->getType();
  if (function == nullptr || type->isDoubleTy()) return nullptr;
  const auto x = llvm::map_to_vector(operands, [&](Value* operand) {
    if (operand->getType()->isIntegerTy()) operand = PowerAsFloat(b, operand);
    return Real{&b, operand}.As(function->is_wide ? b.getDoubleTy()
                                                  : b.getFloatTy());
  });
  const Real result =
      function->unary ? function->unary(x[0]) : function->binary(x[0], x[1]);
  return result.As(b.getFloatTy()).As(type).value;
}

int ErrorBound(std::string_view op) {
  const Function* function = Find(op);
  return function ? function->error_bound : 0;
}

// The product is exact in f64. A sum that is not is moved to its odd neighbour,
// which is never a tie between two bf16.
Value* FmaOfBf16(Builder& b, llvm::ArrayRef<Value*> operands) {
  const auto x = llvm::map_to_vector(
      operands, [&](Value* operand) { return Real{&b, operand}.Wide(); });
  const Real product = x[0] * x[1];
  const Real sum = product + x[2];
  const Real taken = sum - product;
  const Real error = (product - (sum - taken)) + (x[2] - taken);
  Value* is_too_large = b.CreateIsNeg(b.CreateXor(sum.Bits(), error.Bits()));
  Value* odd = b.CreateOr(
      b.CreateSub(sum.Bits(), b.CreateZExt(is_too_large, b.getInt64Ty())), 1);
  const Real nudged = sum.FromBits(odd);
  return sum.Unless(Abs(error).Above(0), nudged).As(b.getBFloatTy()).value;
}

}  // namespace tileproof::lowering
