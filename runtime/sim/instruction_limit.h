// How many instructions a workgroup may run before it counts as a runaway.

#ifndef TILEPROOF_RUNTIME_SIM_INSTRUCTION_LIMIT_H_
#define TILEPROOF_RUNTIME_SIM_INSTRUCTION_LIMIT_H_

#include <cstdint>
#include <cstdlib>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "runtime/sim/fault.h"

namespace tileproof::sim {

inline absl::StatusOr<uint64_t> InstructionLimit() {
  const char* text = std::getenv("TILEPROOF_SIM_MAX_INSTRUCTIONS");
  uint64_t limit = 100'000'000;
  if (text == nullptr || absl::SimpleAtoi(text, &limit)) return limit;
  return absl::InvalidArgumentError(
      "TILEPROOF_SIM_MAX_INSTRUCTIONS is not a whole number");
}

inline Fault Runaway(uint64_t limit) {
  return {Check::kRunaway, absl::StrCat("the workgroup has run ", limit,
                                        " instructions, the limit that "
                                        "TILEPROOF_SIM_MAX_INSTRUCTIONS sets")};
}

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_INSTRUCTION_LIMIT_H_
