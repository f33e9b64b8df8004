// Holds the interpreter against compiled code, run by mlir-runner. It is the
// one oracle here that cannot share a misreading of an op with the prover.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_NATIVE_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_NATIVE_H_

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tileproof::fuzz {

// What a program may come to.
inline constexpr std::string_view kAgrees = "agrees";
inline constexpr std::string_view kNotDefined = "not defined on its inputs";
inline constexpr std::string_view kNotCompiled = "not compiled by MLIR";
// The interpreter too gives other results once a stage of the lowering has run.
inline constexpr std::string_view kLoweredWrongly = "changed by a lowering";
// It differs, and has an op that the last lowering is known to get wrong.
inline constexpr std::string_view kMeetsKnownFault = "meets a known fault";
inline constexpr std::string_view kDiffers = "DIFFERS";

struct Exercise {
  std::string program;
  std::set<std::string> calls;  // As Call encodes them.
};

struct Comparison {
  std::string outcome;
  std::string reason = {};
  int64_t calls = 0;     // Those on which the program is defined.
  int64_t elements = 0;  // Those of their outputs that it defines.
};

// The working folder must be the root of the runfiles.
std::vector<Comparison> CompareWithRunner(
    const std::vector<Exercise>& exercises);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_NATIVE_H_
