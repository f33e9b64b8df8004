// Checks a pair, and holds the verdict against the interpreter.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_JUDGE_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_JUDGE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "e2e_tests/prover_fuzz/pair.h"
#include "verify/verdict.h"

namespace tileproof::fuzz {

// What a pair may come to.
inline constexpr std::string_view kProved = "proved";
inline constexpr std::string_view kRefuted = "refuted";
inline constexpr std::string_view kUnknown = "unknown";
// Its source is undefined on every input that was tried, so it tests nothing.
inline constexpr std::string_view kVoid = "void";
inline constexpr std::string_view kFalseProof = "FALSE PROOF";
inline constexpr std::string_view kFalseRefutation = "FALSE REFUTATION";
inline constexpr std::string_view kCrash = "CRASH";

struct Judgement {
  std::string outcome;
  std::string reason;  // One line, which names no place.
  // Inputs on which the verdict was tested, as Call encodes them.
  std::vector<std::string> calls = {};
  int64_t microseconds = 0;  // Of processor time, to read and check it.
};

// What running `pair` says of `verdict`. A proof is tried on many sizes and
// kinds of data, and a refutation on its own input.
Judgement Audit(const Pair& pair, const Verdict& verdict);

// Checks and audits each pair in another process. One that takes too much
// processor time is unknown.
std::vector<Judgement> JudgeAll(const std::vector<Pair>& pairs);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_JUDGE_H_
