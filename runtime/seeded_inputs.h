// Inputs for trying a function out when the user gives none.

#ifndef TILEPROOF_RUNTIME_SEEDED_INPUTS_H_
#define TILEPROOF_RUNTIME_SEEDED_INPUTS_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/package.h"
#include "runtime/tensor.h"

namespace tileproof {

// Elements are integers from -2 to 2, so that sums of products are exact in any
// order. Dynamic sizes and index arguments meet the function's conditions and,
// where those leave a choice, are odd, so that no tile divides them. A seed
// gives the same inputs on every machine. Only one element in `sparsity` is
// drawn, and the rest are 0, which keeps long sums small.
absl::StatusOr<std::vector<Tensor>> MakeSeededInputs(
    const Package::Function& function, uint64_t seed, int sparsity = 1);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_SEEDED_INPUTS_H_
