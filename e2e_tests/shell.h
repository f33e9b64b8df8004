// Runs commands as a user does.

#ifndef TILEPROOF_E2E_TESTS_SHELL_H_
#define TILEPROOF_E2E_TESTS_SHELL_H_

#include <string>
#include <string_view>

namespace tileproof {

struct Ran {
  int exit_code = 0;
  std::string output;  // Standard output and standard error.
};

// With tileproof, mlir-opt and mlir-runner on PATH. The working folder must be
// the root of the runfiles.
Ran Shell(std::string_view command);

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_SHELL_H_
