// A product of row-major matrices of f16 or bf16, on random data. With a bias
// it is max(a * b + bias, 0).

#ifndef TILEPROOF_E2E_TESTS_BUNDLE_GEMM_H_
#define TILEPROOF_E2E_TESTS_BUNDLE_GEMM_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/package.h"
#include "runtime/tensor.h"

namespace tileproof {

// Of a function with the arguments a, b, and perhaps a bias. What b has before
// its last two sizes is the batch, and all else of a but k counts as m. So a
// 1x1 convolution in NHWC is a product too.
struct GemmShape {
  static absl::StatusOr<GemmShape> Of(const Package::Function& function);

  int64_t products() const { return batch * m * n * k; }

  ElementType type;
  int64_t batch;
  int64_t m;
  int64_t n;
  int64_t k;
};

class Gemm {
 public:
  // Inputs are uniform in [-1, 1].
  static absl::StatusOr<Gemm> WithRandomInputs(
      const Package::Function& function);

  const GemmShape& shape() const { return shape_; }
  const std::vector<Tensor>& inputs() const { return inputs_; }

  // Every element must be finite, and two thousand of them, the corners among
  // them, near their values in f64.
  absl::Status CheckSamples(std::string_view result) const;
  // Every element must be near what follows from another's plain a * b.
  absl::Status CheckAgainst(std::string_view result,
                            std::string_view product) const;

 private:
  explicit Gemm(const GemmShape& shape);

  double At(std::string_view bytes, int64_t position) const;
  double Product(int64_t position) const;
  absl::Status CheckElement(std::string_view result, int64_t position,
                            double product) const;

  GemmShape shape_;
  std::vector<Tensor> inputs_;
  std::vector<double> value_of_bits_;
  double epsilon_;
};

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_BUNDLE_GEMM_H_
