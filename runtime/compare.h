// Compares a kernel's output with what was expected of it.

#ifndef TILEPROOF_RUNTIME_COMPARE_H_
#define TILEPROOF_RUNTIME_COMPARE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/package.h"
#include "runtime/tensor.h"

namespace tileproof {

struct Expectation {
  Tensor values;
  // If not empty, marks in row-major order the elements that may be anything.
  std::vector<bool> unspecified;
  // If known: the most by which the source program's own rounding has moved an
  // element.
  std::optional<double> own_error = std::nullopt;
};

struct Difference {
  // Absent if the types or sizes differ, which the two texts then give.
  std::optional<std::vector<int64_t>> index;
  std::string actual;
  std::string expected;
};

struct Comparison {
  int64_t compared = 0;
  int64_t wrong = 0;
  double bound = 0;  // The error that was permitted.
  double largest_error = 0;
  std::optional<Difference> first_difference;  // Absent for a match.
};

// Floats may be off by `tolerance` times the largest finite expected magnitude.
// Without a tolerance the bits must be equal. NaNs always equal each other, and
// integers must always be equal.
Comparison Compare(const Tensor& actual, const Expectation& expected,
                   std::optional<double> tolerance);

// None if the package needed no allowance. Otherwise 0 if it approximates no
// math op and the expected values are integers so small that summing in another
// order cannot have rounded, and else the square root of epsilon. That is the
// epsilon of their type, or of a narrower float that the package stores. A
// known `own_error` lowers it to four times that error, but not below two
// epsilons.
std::optional<double> DefaultTolerance(const Package& package,
                                       const Expectation& expected);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_COMPARE_H_
