// One step of a compilation: a rewrite, and the proof of what it did.

#ifndef TILEPROOF_CODEGEN_STEP_H_
#define TILEPROOF_CODEGEN_STEP_H_

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/time/time.h"
#include "verify/allowances.h"
#include "verify/verdict.h"

namespace tileproof {

struct Step {
  std::string name;
  // A step that changed nothing needs no proof, and has no verdict.
  bool changed = true;
  // Also absent if the step has no checker: it is then not proved.
  std::optional<Verdict> verdict;
  // What its proof used or, without a proof, what its result needs.
  Allowances allowances;
  // The ops that it does not compute exactly: "math.exp to 2 ulp".
  std::vector<std::string> approximations = {};
  absl::Duration time;  // With its check.

  // The names of its allowances, then its approximations.
  std::vector<std::string> Liberties() const {
    std::vector<std::string> names = allowances.Names();
    names.insert(names.end(), approximations.begin(), approximations.end());
    return names;
  }

  // Whether it was checked and found wrong, or could not be decided.
  bool Failed() const {
    return verdict && !std::holds_alternative<Proved>(*verdict);
  }
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_STEP_H_
