// cuBLAS, loaded at run time, for the benchmark to compare with.

#ifndef TILEPROOF_E2E_TESTS_BUNDLE_CUBLAS_H_
#define TILEPROOF_E2E_TESTS_BUNDLE_CUBLAS_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "e2e_tests/bundle/gemm.h"
#include "runtime/device.h"

namespace tileproof {

struct TimedProduct {
  std::string product;  // The bytes of a * b, without a bias.
  absl::Duration time;
};

absl::StatusOr<TimedProduct> TimeCublas(const std::string& library,
                                        const Device& device, const Gemm& gemm);

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_BUNDLE_CUBLAS_H_
