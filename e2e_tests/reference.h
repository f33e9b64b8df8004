// Inputs for the end-to-end tests, and their right results as plain loops.

#ifndef TILEPROOF_E2E_TESTS_REFERENCE_H_
#define TILEPROOF_E2E_TESTS_REFERENCE_H_

#include <cstdint>
#include <vector>

#include "runtime/tensor.h"

namespace tileproof {

// Integers from -3 to 3, whose sums are exact. The seed is the geometry and
// `salt`. The gaps of a strided layout hold NaN, which shows if one is read.
Tensor SmallIntegers(ElementType type, const Geometry& geometry, int salt = 0);
Tensor F16(const std::vector<int64_t>& sizes, int salt = 0);
Tensor F32(const std::vector<int64_t>& sizes, int salt = 0);
Tensor ZerosF32(const std::vector<int64_t>& sizes);

// The memory of `tensor` under another geometry.
Tensor View(const Tensor& tensor, const Geometry& geometry);

// c + a * b, with any number of leading batch dimensions.
Tensor Matmul(const Tensor& a, const Tensor& b, const Tensor& c);

// `acc` plus the convolution of NHWC `images` with an HWCF `filter`.
Tensor Convolution(const Tensor& images, const Tensor& filter,
                   const Tensor& acc, int stride_h = 1, int stride_w = 1);

// Dimension `i` of the result is dimension `order[i]` of `tensor`.
Tensor Permute(const Tensor& tensor, const std::vector<int>& order);

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_REFERENCE_H_
