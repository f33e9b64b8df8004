// The passes and transform scripts of MLIR that programs are rewritten with.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_STEPS_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_STEPS_H_

#include <span>
#include <string_view>

namespace tileproof::fuzz {

// `text` is a pass pipeline; or patterns, if it starts with a dot; or a script
// for one op, if it holds %op. Each `a|b' in it stands for one of its choices,
// and each $name for numbers that suit the op: see rewrite.cc.
struct Step {
  int weight;
  // The step needs an op whose name starts with one of these. "structured"
  // stands for any op with indexing maps and a body, and "tensors" for any op
  // with a tensor among its operands.
  std::string_view needs;
  std::string_view text;
};

std::span<const Step> Steps();

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_STEPS_H_
