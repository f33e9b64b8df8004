// Makes a finding small enough to read.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_SHRINK_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_SHRINK_H_

#include <functional>

#include "e2e_tests/prover_fuzz/pair.h"

namespace tileproof::fuzz {

// Drops results, arguments and ops for as long as `holds` is true of what is
// left. If the two programs are the same, they stay so.
Pair Shrink(Pair pair, const std::function<bool(const Pair&)>& holds);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_SHRINK_H_
