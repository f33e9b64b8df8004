// What libFuzzer calls in every fuzzer.

#include <algorithm>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>

#include "e2e_tests/parser_fuzzers/mutate.h"

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// libFuzzer's own limit is on the wall clock. It ends in order on SIGUSR1.
int LLVMFuzzerInitialize(int*, char***) {
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                               unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 3 == 0) return LLVMFuzzerMutate(data, size, max_size);
  const std::string mutant =
      tileproof::MutateTokens(std::string(data, data + size), random);
  size = std::min(mutant.size(), max_size);
  std::copy_n(mutant.begin(), size, data);
  return size;
}

}  // extern "C"
