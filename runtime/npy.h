// NumPy's .npy format.

#ifndef TILEPROOF_RUNTIME_NPY_H_
#define TILEPROOF_RUNTIME_NPY_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "runtime/tensor.h"

namespace tileproof {

inline constexpr int64_t kMaxNpyHeaderBytes = 10000;  // As in NumPy.

// Reads versions 1 to 3, in either byte order. Fortran order is kept, as
// strides. An unsigned integer becomes the signless one with its bits, and a
// two-byte void, which is how ml_dtypes saves bfloat16, becomes bf16.
absl::StatusOr<Tensor> DecodeNpy(std::string file);

// Writes version 1, little-endian and row-major.
absl::StatusOr<std::string> EncodeNpy(const Tensor& tensor);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_NPY_H_
