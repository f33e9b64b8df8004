// Compiles one case, runs it on the emulator, and compares it with the
// interpreter.

#ifndef TILEPROOF_E2E_TESTS_KERNEL_FUZZ_JUDGE_H_
#define TILEPROOF_E2E_TESTS_KERNEL_FUZZ_JUDGE_H_

#include <string>
#include <string_view>

#include "e2e_tests/kernel_fuzz/generate.h"

namespace tileproof::kernel_fuzz {

enum class Outcome {
  kRight,
  kRightlyRefused,
  // The rest are faults.
  kNotProved,
  kWronglyRefused,
  kWronglyAccepted,
  kWrong,
  kCrashed,
  kOutOfTime,
};

struct Judgement {
  Outcome outcome;
  std::string detail = {};
  int kernels = 0;  // Those that were launched.
};

Judgement Judge(const Case& given, std::string_view target);

}  // namespace tileproof::kernel_fuzz

#endif  // TILEPROOF_E2E_TESTS_KERNEL_FUZZ_JUDGE_H_
