// What the programs' exit codes mean.

#ifndef TILEPROOF_TOOLS_EXIT_CODE_H_
#define TILEPROOF_TOOLS_EXIT_CODE_H_

#include <variant>

#include "verify/verdict.h"

namespace tileproof {

enum ExitCode {
  kExitSuccess = 0,
  kExitWrong = 1,  // Refuted, or an output differs from the one expected.
  kExitError = 2,  // Bad input or usage, or a device failed.
  kExitUnknown = 3,
};

inline ExitCode ExitCodeFor(const Verdict& verdict) {
  if (std::holds_alternative<Proved>(verdict)) return kExitSuccess;
  return std::holds_alternative<Refuted>(verdict) ? kExitWrong : kExitUnknown;
}

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_EXIT_CODE_H_
