// For the fuzzers whose input may rightly ask for a large tensor.

#ifndef TILEPROOF_E2E_TESTS_PARSER_FUZZERS_SCARCE_MEMORY_H_
#define TILEPROOF_E2E_TESTS_PARSER_FUZZERS_SCARCE_MEMORY_H_

#include "absl/functional/function_ref.h"

namespace tileproof {

// Ends `work` at its first large allocation, as a small machine would.
void WithScarceMemory(absl::FunctionRef<void()> work);

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_PARSER_FUZZERS_SCARCE_MEMORY_H_
