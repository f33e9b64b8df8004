// Two programs to check, as they pass between processes.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_PAIR_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_PAIR_H_

#include <string>
#include <string_view>

#include "verify/allowances.h"

namespace tileproof::fuzz {

struct Pair {
  static Pair Decode(std::string_view message);
  std::string Encode() const;
  // As a case of verify/tests, whose target gets `verdict`.
  std::string Show(std::string_view name, std::string_view verdict) const;
  bool is_mutant() const { return recipe.starts_with(kMutated); }

  static constexpr std::string_view kMutated = "mutated: ";

  std::string source;
  std::string target;
  Allowances allow;
  std::string recipe;  // How the one was made of the other, in one line.
};

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_PAIR_H_
