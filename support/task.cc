#include "support/task.h"

#include <malloc.h>
#include <pthread.h>

#include <cstdint>
#include <ctime>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/time/clock.h"
#include "support/memory.h"
#include "support/stack.h"

namespace tileproof {
namespace {

constexpr int kCallsBetweenLooks = 32;
// A damaged file can make a reader recurse for ever. Bytecode, whose depth is
// known only once it is read, takes about a kilobyte a level.
constexpr int64_t kStackBytesToRead = 1 << 30;

// No std::exception, so that nothing but RunTask catches it.
struct Stop {
  absl::Status why;
};

class Running;

struct Registry {
  std::mutex mutex;
  std::vector<Running*> tasks;
};

Registry& Everywhere() {
  static absl::NoDestructor<Registry> registry;
  return *registry;
}

thread_local Running* current = nullptr;
thread_local int calls_to_next_look = 0;

class Running {
 public:
  explicit Running(const Task& task)
      : task_(task), outer_(std::exchange(current, this)) {
    pthread_getcpuclockid(pthread_self(), &processor_clock_);
    const std::scoped_lock lock(Everywhere().mutex);
    Everywhere().tasks.push_back(this);
  }
  Running(const Running&) = delete;
  ~Running() {
    current = outer_;
    const std::scoped_lock lock(Everywhere().mutex);
    std::erase(Everywhere().tasks, this);
  }

  const Task& task() const { return task_; }
  absl::Duration Age() const { return absl::Now() - start_; }

  // Processor time, so that a busy machine does not make a task seem stuck.
  absl::Duration TimeSinceFirstAsked() {
    timespec spent;
    clock_gettime(processor_clock_, &spent);
    const absl::Duration now = absl::DurationFromTimespec(spent);
    if (!first_asked_) first_asked_ = now;
    return now - *first_asked_;
  }

 private:
  const Task& task_;
  Running* outer_;
  absl::Time start_ = absl::Now();
  clockid_t processor_clock_;
  std::optional<absl::Duration> first_asked_;
};

}  // namespace

absl::Status RunTask(const Task& task, absl::FunctionRef<void()> work) {
  absl::Status why;
  try {
    const Running running(task);
    RunOnStack(task.input.empty() ? MachineMemory() : kStackBytesToRead, work);
    return absl::OkStatus();
  } catch (const Stop& stop) {
    why = stop.why;
  } catch (const std::bad_alloc&) {
    why = absl::ResourceExhaustedError("memory ran out");
  }
  // What is freed but kept would count against the next task.
  malloc_trim(0);
  return why;
}

void CheckLimits() {
  if (--calls_to_next_look > 0) return;
  calls_to_next_look = kCallsBetweenLooks;
  if (current == nullptr) return;
  const absl::Duration timeout = current->task().timeout;
  if (current->Age() > timeout) {
    throw Stop{absl::DeadlineExceededError("no answer within " +
                                           absl::FormatDuration(timeout))};
  }
  if (IsOverMemoryLimit()) {
    throw Stop{absl::ResourceExhaustedError("no answer within " +
                                            DescribeMemoryLimit())};
  }
}

const Task* CurrentTask() { return current ? &current->task() : nullptr; }

std::optional<std::string> FindRunningTask() {
  const std::scoped_lock lock(Everywhere().mutex);
  if (Everywhere().tasks.empty()) return std::nullopt;
  return Everywhere().tasks.front()->task().activity;
}

std::optional<std::string> FindStuckTask(absl::Duration timeout) {
  // A task that has stopped needs time to free what it built.
  const absl::Duration grace = absl::Seconds(2) + timeout / 10;
  const std::scoped_lock lock(Everywhere().mutex);
  for (Running* running : Everywhere().tasks) {
    if (running->Age() > timeout && running->TimeSinceFirstAsked() > grace) {
      return running->task().activity;
    }
  }
  return std::nullopt;
}

}  // namespace tileproof
