#include "runtime/compare.h"

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"

namespace tileproof {
namespace {

double LargestFiniteMagnitude(const Tensor& tensor) {
  double largest = 0;
  tensor.geometry().ForEachIndex([&](Index index) {
    const double value = tensor.At(index);
    if (std::isfinite(value)) largest = std::max(largest, std::abs(value));
  });
  return largest;
}

bool HoldsOnlyIntegers(const Tensor& tensor) {
  bool integers = true;
  tensor.geometry().ForEachIndex([&](Index index) {
    const double value = tensor.At(index);
    integers &= std::isnan(value) || value == std::trunc(value);
  });
  return integers;
}

// An error that arises in a temporary of a narrower type is handed on.
double CoarsestEpsilon(const Package& package, ElementType output) {
  double epsilon = Epsilon(output);
  for (const Package::Function& function : package.functions) {
    for (const Package::Allocation& allocation : function.allocations) {
      if (allocation.contents || !IsFloat(output)) continue;
      epsilon = std::max(epsilon, Epsilon(allocation.type));
    }
  }
  return epsilon;
}

// A sum in another order may round to a neighbouring value, and an op after it
// round once more.
double ErrorOfStoring(ElementType type) {
  return IsFloat(type) && ByteWidth(type) == 2 ? 2 * Epsilon(type) : 0;
}

// Of the function that stores the most.
double ErrorOfStores(const Package& package, ElementType output) {
  double most = ErrorOfStoring(output);
  for (const Package::Function& function : package.functions) {
    double sum = 0;
    for (const Package::Argument& argument : function.arguments) {
      if (argument.written) sum += ErrorOfStoring(argument.type);
    }
    for (const Package::Allocation& allocation : function.allocations) {
      if (!allocation.contents) sum += ErrorOfStoring(allocation.type);
    }
    most = std::max(most, sum);
  }
  return most;
}

bool ApproximatesMath(const Package& package) {
  return absl::c_any_of(package.steps, [](const Package::Step& step) {
    return absl::c_any_of(step.allowances, [](const std::string& allowance) {
      return allowance.starts_with("math.");
    });
  });
}

}  // namespace

Comparison Compare(const Tensor& actual, const Expectation& expected,
                   std::optional<double> tolerance) {
  const Tensor& values = expected.values;
  Comparison result;
  if (!Interchangeable(actual.type(), values.type()) ||
      actual.sizes() != values.sizes()) {
    result.first_difference = {{}, actual.TypeName(), values.TypeName()};
    return result;
  }
  if (!IsFloat(values.type())) tolerance.reset();
  if (tolerance) result.bound = *tolerance * LargestFiniteMagnitude(values);

  size_t number = 0;
  values.geometry().ForEachIndex([&](Index index) {
    if (!expected.unspecified.empty() && expected.unspecified[number++]) return;
    ++result.compared;
    if (actual.Bits(index) == values.Bits(index)) return;
    if (std::isnan(actual.At(index)) && std::isnan(values.At(index))) return;
    const double error = std::abs(actual.At(index) - values.At(index));
    result.largest_error = std::max(result.largest_error, error);
    if (tolerance && error <= result.bound) return;
    if (result.wrong++ > 0) return;
    result.first_difference = {std::vector(index.begin(), index.end()),
                               actual.ElementText(index),
                               values.ElementText(index)};
  });
  return result;
}

std::optional<double> DefaultTolerance(const Package& package,
                                       const Expectation& expected) {
  if (absl::c_all_of(package.steps, [](const Package::Step& step) {
        return step.allowances.empty();
      })) {
    return std::nullopt;
  }
  // Integers are exact up to 2 / epsilon. A partial sum may pass the final one,
  // so only a quarter of that range counts as safe.
  const double epsilon = CoarsestEpsilon(package, expected.values.type());
  const double largest = LargestFiniteMagnitude(expected.values);
  if (!ApproximatesMath(package) && HoldsOnlyIntegers(expected.values) &&
      largest * epsilon <= 0.5) {
    return 0;
  }
  const double estimate =
      expected.own_error && largest > 0
          ? std::max(4 * *expected.own_error / largest, 2 * epsilon)
          : std::sqrt(Epsilon(ElementType::kF32)) +
                ErrorOfStores(package, expected.values.type());
  return std::min(std::sqrt(epsilon), estimate);
}

}  // namespace tileproof
