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
  // Set if the values are the source program's, which may sum in f16 or bf16:
  // the most by which that has moved an element, or infinity if not known.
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
// order cannot have rounded. Else it is the square root of epsilon for sums,
// which kernels keep in f32 at least, and two epsilons for each f16 or bf16
// tensor that is stored. With an `own_error` it is four times that instead, but
// at least two epsilons of the narrowest type. It never passes that epsilon's
// square root.
std::optional<double> DefaultTolerance(const Package& package,
                                       const Expectation& expected);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_COMPARE_H_
