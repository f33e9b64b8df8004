// The pairs that one seed gives: a program, a chain of rewrites of it, and
// mutants of those.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_FAMILY_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_FAMILY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "e2e_tests/prover_fuzz/pair.h"

namespace tileproof::fuzz {

struct Family {
  // In each, the two texts differ.
  std::vector<Pair> pairs;
  // The upstream step, or verifier, that crashed or hung and so ended it.
  std::string died_in;
};

// For each of `count` seeds from `first`. No upstream pass runs in this
// process.
std::vector<Family> MakeFamilies(int64_t first, int64_t count);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_FAMILY_H_
