// The approximated functions keep their bounds, against the host's in f64.
// TILEPROOF_MATH_SAMPLES sets how many values each is tried on.

#include "codegen/lowering/math_functions.h"

#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>

#include "absl/strings/str_cat.h"
#include "codegen/lowering/test_kernel.h"

namespace tileproof::lowering {
namespace {

using Limits = std::numeric_limits<float>;

float AsFloat(uint64_t bits) { return std::bit_cast<float, uint32_t>(bits); }

// Each pair of corners, then any bits, then sizes from 2^-8 to 2^8.
Elements Samples(int operand) {
  // 0x1.f37c8ap+95 is the f32 that lies nearest to a multiple of pi/2.
  constexpr float kCorners[] = {0,
                                1,
                                2,
                                3,
                                0.5,
                                0.625,
                                88.7f,
                                103.9,
                                128,
                                149.5,
                                1e10,
                                0x1.f37c8ap+95,
                                Limits::denorm_min(),
                                Limits::max(),
                                Limits::infinity(),
                                Limits::quiet_NaN()};
  Elements samples;
  for (int i = 0; i < 32 * 32; ++i) {
    const uint32_t corner = i >> 5 * operand & 31;
    samples.push_back(std::bit_cast<uint32_t>(kCorners[corner / 2]) |
                      corner << 31);
  }
  const char* wanted = std::getenv("TILEPROOF_MATH_SAMPLES");
  const size_t count = wanted ? std::stoul(wanted) / 256 * 256 : 1 << 15;
  std::mt19937 random(operand);
  while (samples.size() < count) {
    const uint32_t bits = random();
    samples.push_back(bits);
    samples.push_back((bits & 0x87ffffff) + (119 << 23));
  }
  return samples;
}

// In units of the last place of `exact`, as an f32.
double Error(float actual, double exact) {
  const float nearest = static_cast<float>(exact);
  if (std::isnan(nearest) && std::isnan(actual)) return 0;
  if (std::isnan(nearest) || std::isnan(actual) ||
      std::signbit(actual) != std::signbit(nearest)) {
    return Limits::infinity();
  }
  if (std::isinf(nearest) && actual == nearest) return 0;
  const int exponent = std::clamp(std::ilogb(exact), -126, 127);
  return std::abs(actual - exact) / std::ldexp(1, exponent - 23);
}

struct Function {
  const char* op;
  double (*unary)(double);
  double (*binary)(double, double) = nullptr;
};

const Function kFunctions[] = {
    {"math.exp", std::exp},
    {"math.exp2", std::exp2},
    {"math.expm1", std::expm1},
    {"math.log", std::log},
    {"math.log1p", std::log1p},
    {"math.log2", std::log2},
    {"math.log10", std::log10},
    {"math.rsqrt", [](double x) { return 1 / std::sqrt(x); }},
    {"math.cbrt", std::cbrt},
    {"math.erf", std::erf},
    {"math.erfc", std::erfc},
    {"math.sin", std::sin},
    {"math.cos", std::cos},
    {"math.tan", std::tan},
    {"math.asin", std::asin},
    {"math.acos", std::acos},
    {"math.atan", std::atan},
    {"math.sinh", std::sinh},
    {"math.cosh", std::cosh},
    {"math.tanh", std::tanh},
    {"math.asinh", std::asinh},
    {"math.acosh", std::acosh},
    {"math.atanh", std::atanh},
    {"math.atan2", nullptr, std::atan2},
    {"math.powf", nullptr, std::pow},
};

TP_TEST_ON_EACH_TARGET(Approximation);

TEST_P(Approximation, KeepsItsBound) {
  const Elements x = Samples(0), y = Samples(1);
  for (const auto& [op, unary, binary] : kFunctions) {
    const std::string body = absl::StrCat("%r = ", op, " %x");
    const auto results =
        unary ? Map({body + " : !x", {"f32", "f32"}}, {x})
              : Map({body + ", %y : !x", {"f32", "f32", "f32"}}, {x, y});
    ASSERT_TRUE(results.ok()) << op << ": " << results.status();
    double worst = 0;
    size_t at = 0;
    for (auto [i, result] : llvm::enumerate(*results)) {
      const double error =
          Error(AsFloat(result), unary ? unary(AsFloat(x[i]))
                                       : binary(AsFloat(x[i]), AsFloat(y[i])));
      if (error > worst) std::tie(worst, at) = std::pair(error, i);
    }
    RecordProperty(op, absl::StrCat(worst));
    EXPECT_LE(worst, ErrorBound(op))
        << op << " of " << AsFloat(x[at]) << ", " << AsFloat(y[at]) << " is "
        << AsFloat((*results)[at]);
  }
}

TEST_P(Approximation, OfANarrowTypeIsThatOfF32Rounded) {
  Elements all(1 << 16);
  std::iota(all.begin(), all.end(), 0);
  const auto results = Map({"%r = math.tanh %x : !x", {"bf16", "bf16"}}, {all});
  ASSERT_TRUE(results.ok()) << results.status();
  for (auto [x, result] : llvm::zip_equal(all, *results)) {
    ASSERT_LE(Error(AsFloat(result << 16), std::tanh(double{AsFloat(x << 16)})),
              (1 << 15) + ErrorBound("math.tanh"))
        << x;
  }
}

TEST_P(Approximation, TakesWholePowers) {
  const Elements x = Samples(0);
  Elements n;
  while (n.size() < x.size()) n.push_back(n.size() % 23 - 11);
  const auto results =
      Map({"%r = math.fpowi %x, %y : !x, !y", {"f32", "i64", "f32"}}, {x, n});
  ASSERT_TRUE(results.ok()) << results.status();
  for (auto [base, power, result] : llvm::zip_equal(x, n, *results)) {
    ASSERT_LE(Error(AsFloat(result), std::pow(double{AsFloat(base)},
                                              static_cast<int64_t>(power))),
              ErrorBound("math.fpowi"))
        << AsFloat(base) << " to the " << static_cast<int64_t>(power);
  }
}

}  // namespace
}  // namespace tileproof::lowering
