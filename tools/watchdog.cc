#include "tools/watchdog.h"

#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>
#include <optional>
#include <thread>
#include <utility>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "support/drafts.h"
#include "support/file.h"
#include "support/memory.h"
#include "support/stack.h"
#include "support/task.h"

namespace tileproof {
namespace {

constexpr timespec kTick = {.tv_sec = 0, .tv_nsec = 20'000'000};
// Last words may wait for a lock or a pipe that is never free.
constexpr unsigned kSecondsToEnd = 5;
// As a shell reports the end of a program by a signal.
constexpr int kExitSignalled = 128;

// Held by whichever ends the program, the watch or the work.
absl::NoDestructor<std::mutex> ending;
bool is_dismissed = false;
sigset_t interrupts;

std::array<struct sigaction, NSIG> usual_actions;
std::atomic<const Task*> crashed_task = nullptr;
std::atomic<int> crash = 0;
std::atomic<bool> crash_is_reported = false;

// This thread may hold any lock, so the watch speaks for it.
void OnCrash(int signal) {
  alarm(kSecondsToEnd);
  crashed_task = CurrentTask();
  crash = signal;
  while (!crash_is_reported) nanosleep(&kTick, nullptr);
  sigaction(signal, &usual_actions[signal], nullptr);
  std::raise(signal);
}

void CatchCrashes() {
  static std::array<char, 1 << 16> spare_stack;
  const stack_t stack = {spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = OnCrash;
  action.sa_flags = SA_ONSTACK;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT}) {
    sigaction(signal, &action, &usual_actions[signal]);
  }
}

// One that is ignored, as under nohup, stays so.
void HoldInterrupts() {
  sigemptyset(&interrupts);
  for (int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action;
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&interrupts, signal);
  }
  pthread_sigmask(SIG_BLOCK, &interrupts, nullptr);
}

// A shell stops its script only if the program dies of the signal itself.
void DieOf(int signal) {
  std::signal(signal, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &interrupts, nullptr);
  std::raise(signal);
}

struct Ending {
  int code;
  std::string message;
};

Ending ExplainCrash(int signal, const Task* task) {
  if (task == nullptr || task->input.empty()) {
    return {kExitSignalled + signal,
            absl::StrCat("Tileproof has a bug, and stopped with SIG",
                         sigabbrev_np(signal), task ? " while " : "",
                         task ? task->activity : "")};
  }
  const absl::Status error = FileError(
      task->input,
      absl::StrCat("MLIR's reader stopped with SIG", sigabbrev_np(signal),
                   "; the input is malformed, or nested too deeply"));
  return {kExitError, std::string(error.message())};
}

// Leaves the prover room to stop by itself, and go on to the next function.
bool IsFarOverMemoryLimit() {
  constexpr int64_t kLeastRoom = 32 << 20;
  const int64_t limit = MemoryLimit();
  return MemoryInUse() > limit + limit / 8 + kLeastRoom;
}

// Past the deadline every task is late, after the same tenth to stop in.
std::optional<std::string> FindOverrun(absl::Duration timeout,
                                       absl::Time deadline) {
  const bool all_are_late = absl::Now() > deadline + timeout / 10;
  return FindStuckTask(all_are_late ? absl::ZeroDuration() : timeout);
}

std::optional<Ending> FindEnding(int interrupt, absl::Duration timeout,
                                 absl::Time deadline) {
  if (const int signal = crash) return ExplainCrash(signal, crashed_task);
  if (interrupt > 0) {
    return Ending{kExitSignalled + interrupt,
                  absl::StrCat("interrupted by SIG", sigabbrev_np(interrupt))};
  }
  if (const auto activity = FindOverrun(timeout, deadline)) {
    return Ending{kExitUnknown, absl::StrCat("no answer within ",
                                             absl::FormatDuration(timeout),
                                             ", while ", *activity)};
  }
  if (!IsFarOverMemoryLimit()) return std::nullopt;
  if (const auto activity = FindRunningTask()) {
    return Ending{kExitUnknown,
                  absl::StrCat("no answer within ", DescribeMemoryLimit(),
                               ", while ", *activity)};
  }
  return Ending{kExitError, "this takes more than " + DescribeMemoryLimit()};
}

void Watch(absl::Duration timeout, absl::Time deadline,
           const LastWords& last_words) {
  int interrupt = 0;
  std::optional<Ending> end;
  while (!end) {
    interrupt = sigtimedwait(&interrupts, nullptr, &kTick);
    end = FindEnding(interrupt, timeout, deadline);
  }
  const std::scoped_lock lock(*ending);
  if (!is_dismissed) {
    AbandonDrafts();
    alarm(kSecondsToEnd);
    last_words(end->code, end->message);
    if (end->code < kExitSignalled) std::_Exit(end->code);
  }
  crash_is_reported = true;
  if (interrupt > 0) DieOf(interrupt);
}

void Dismiss() {
  const std::scoped_lock lock(*ending);
  is_dismissed = true;
  crash_is_reported = true;
  pthread_sigmask(SIG_UNBLOCK, &interrupts, nullptr);
}

}  // namespace

absl::StatusOr<ExitCode> RunWatched(
    absl::Duration timeout, absl::Time deadline, LastWords last_words,
    absl::FunctionRef<absl::StatusOr<ExitCode>()> work) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  HoldInterrupts();
  CatchCrashes();
  std::thread(Watch, timeout, deadline, std::move(last_words)).detach();
  absl::StatusOr<ExitCode> result;
  try {
    RunOnEndlessStack([&] { result = work(); });
  } catch (const std::bad_alloc&) {
    result = absl::ResourceExhaustedError("out of memory");
  }
  Dismiss();
  return result;
}

}  // namespace tileproof
