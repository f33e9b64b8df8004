// Small random programs over the ops of docs/ops.md.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_GENERATE_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_GENERATE_H_

#include <cstdint>
#include <string>

namespace tileproof::fuzz {

// The text of a valid module whose one public function is @f. It takes and
// returns scalars, tensors and memrefs, and as a rule is defined on most inputs
// whose sizes fit each other.
std::string Generate(uint64_t seed);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_GENERATE_H_
