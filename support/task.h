// Work that ends when its time or the process's memory runs out.
//
// No caller passes a deadline down or checks for one. The few places through
// which all long work goes, such as the making of a term, call CheckLimits,
// which unwinds to RunTask. Other people's code (MLIR's reader, Z3) cannot be
// stopped like that; a program finds it with FindStuckTask, and ends itself.

#ifndef TILEPROOF_SUPPORT_TASK_H_
#define TILEPROOF_SUPPORT_TASK_H_

#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/time/time.h"

namespace tileproof {

struct Task {
  std::string activity;  // "checking @f"
  absl::Duration timeout = absl::InfiniteDuration();
  // The file that it reads, if it reads one, and which a crash is blamed on.
  std::string input = {};
};

// Runs `work` on a deep stack. If it is stopped, says why: "no answer within
// 5s". What `work` was changing must then be thrown away.
absl::Status RunTask(const Task& task, absl::FunctionRef<void()> work);

// Takes a nanosecond or two, and does nothing outside a task. Not to be called
// from a destructor.
void CheckLimits();

// This thread's task, or null. A signal handler may ask.
const Task* CurrentTask();

// The activity of the oldest task of any thread.
std::optional<std::string> FindRunningTask();

// The activity of a task that is older than `timeout`, and has computed for
// seconds more since a call of this first saw that it was.
std::optional<std::string> FindStuckTask(absl::Duration timeout);

}  // namespace tileproof

#endif  // TILEPROOF_SUPPORT_TASK_H_
