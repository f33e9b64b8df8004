// A random program with its configuration and inputs, from a seed.

#ifndef TILEPROOF_E2E_TESTS_KERNEL_FUZZ_GENERATE_H_
#define TILEPROOF_E2E_TESTS_KERNEL_FUZZ_GENERATE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "e2e_tests/kernel_fuzz/configs.h"
#include "runtime/tensor.h"

namespace tileproof::kernel_fuzz {

struct Case {
  std::string text;  // One function, @f.
  std::vector<Tensor> inputs;
  bool is_exact = true;  // Whether no order of its sums can round.
  // If not empty, the configuration is invalid, and the error must say this.
  std::string refusal = {};
};

Case Generate(uint64_t seed, Threads threads);

}  // namespace tileproof::kernel_fuzz

#endif  // TILEPROOF_E2E_TESTS_KERNEL_FUZZ_GENERATE_H_
