// Matches host tensors with a packaged function's arguments.

#ifndef TILEPROOF_RUNTIME_ARGUMENTS_H_
#define TILEPROOF_RUNTIME_ARGUMENTS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "runtime/geometry.h"
#include "runtime/launch_expr.h"
#include "runtime/package.h"
#include "runtime/tensor.h"

namespace tileproof {

// Checks the number, types and sizes of `inputs`, and the function's
// conditions. An error names the arguments at fault.
absl::Status CheckInputs(const Package::Function& function,
                         std::span<const Tensor> inputs);

// How the kernels can read memory that is laid out as `given`, or nothing if
// they cannot. Only strides that are never applied may differ.
std::optional<Geometry> AdoptGeometry(const Package::Argument& argument,
                                      const Geometry& given);

// A layout that the kernels accept: row-major, as far as it is free.
absl::StatusOr<Geometry> ChooseGeometry(const Package::Argument& argument,
                                        const std::vector<int64_t>& sizes);

// Nothing if all hold. Otherwise the first that does not, as in
// "linalg.matmul needs size(%arg0, 1) == size(%arg1, 0), but size(%arg0, 1) is
// 7 and size(%arg1, 0) is 8".
absl::StatusOr<std::optional<std::string>> FindBrokenCondition(
    std::span<const Package::Condition> conditions,
    std::span<const BufferFacts> buffers, int arguments);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_ARGUMENTS_H_
