// Ends a program in order, with a message and no unfinished file, where the
// code that is running cannot: on an interrupt, on a crash, or when other
// people's code holds it far past its time or its memory.

#ifndef TILEPROOF_TOOLS_WATCHDOG_H_
#define TILEPROOF_TOOLS_WATCHDOG_H_

#include <functional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "tools/exit_code.h"

namespace tileproof {

// Called from another thread. kExitUnknown comes with a verdict's reason, and
// any other code with an error.
using LastWords = std::function<void(int code, const std::string& message)>;

// Runs a program's whole work, on a deep stack; to be called once, before any
// thread starts. `timeout` is for each task of support/task.h, and `deadline`
// for all. From now on a closed pipe or a limit on file sizes makes a write
// fail, and does not kill.
absl::StatusOr<ExitCode> RunWatched(
    absl::Duration timeout, absl::Time deadline, LastWords last_words,
    absl::FunctionRef<absl::StatusOr<ExitCode>()> work);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_WATCHDOG_H_
