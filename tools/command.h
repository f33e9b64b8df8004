// What all commands share: --help, --version, --format, --memory-limit, and the
// handling of errors.

#ifndef TILEPROOF_TOOLS_COMMAND_H_
#define TILEPROOF_TOOLS_COMMAND_H_

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "support/deadline.h"
#include "tools/exit_code.h"
#include "tools/flags.h"
#include "tools/report/reporter.h"

namespace tileproof {

using Words = std::span<const std::string>;

struct Command {
  std::string_view name;                   // "tileproof check"
  std::vector<std::string_view> operands;  // {"SRC", "TGT"}
  std::string_view description;
  std::vector<Flag> flags;
  std::function<absl::StatusOr<ExitCode>(Words operands, Reporter&)> run;
  // What its flags set, if it proves: the time for each function, and for all.
  const absl::Duration* timeout = nullptr;
  const Deadline* deadline = nullptr;
};

// `words` are those after the command's name.
ExitCode Execute(Command command, Words words);

// `bazel run` starts a program in its runfiles, not where the user is.
absl::Status ReturnToUsersFolder();

// The last thing that a program does. Fails if any of its output was lost.
ExitCode FlushOutput(ExitCode code);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_COMMAND_H_
