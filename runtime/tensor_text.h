// Tensors as the command line gives and shows them.

#ifndef TILEPROOF_RUNTIME_TENSOR_TEXT_H_
#define TILEPROOF_RUNTIME_TENSOR_TEXT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "runtime/tensor.h"

namespace tileproof {

// Reads "@a.npy", "4x8xf16=1" (one value for all), "2x2xi32=1,2,3,4" (in
// row-major order) or "index=7".
absl::StatusOr<Tensor> ParseTensor(std::string_view text);

// As ParseTensor reads it, but cut off with "..." after `max_elements`.
std::string FormatTensor(const Tensor& tensor, int max_elements);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_TENSOR_TEXT_H_
