#include "support/stack.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>

#include <algorithm>
#include <exception>
#include <new>
#include <span>
#include <utility>

#include "support/memory.h"

namespace tileproof {
namespace {

constexpr size_t kGuardBytes = 1 << 20;
constexpr size_t kLeastBytes = 32 << 20;

struct Call {
  absl::FunctionRef<void()> work;
  std::span<char> stack;
  std::exception_ptr exception = nullptr;
};

thread_local Call* innermost = nullptr;

std::span<char> MapStack(size_t wanted) {
  // Under `ulimit -v`, most is left for the heap and for other stacks.
  rlimit space;
  getrlimit(RLIMIT_AS, &space);
  size_t bytes = std::max(std::min(wanted, space.rlim_cur / 16), kLeastBytes);
  for (; bytes >= kLeastBytes; bytes /= 4) {
    void* start =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (start == MAP_FAILED) continue;
    mprotect(start, kGuardBytes, PROT_NONE);
    return {static_cast<char*>(start), bytes};
  }
  throw std::bad_alloc();
}

// Unwinding cannot leave a stack.
void Enter() {
  try {
    innermost->work();
  } catch (...) {
    innermost->exception = std::current_exception();
  }
}

}  // namespace

void RunOnStack(int64_t bytes, absl::FunctionRef<void()> work) {
  Call call = {work, MapStack(bytes)};
  Call* const outer = std::exchange(innermost, &call);
  ucontext_t caller, callee;
  getcontext(&callee);
  callee.uc_stack = {call.stack.data(), 0, call.stack.size()};
  callee.uc_link = &caller;
  makecontext(&callee, Enter, 0);
  swapcontext(&caller, &callee);
  innermost = outer;
  munmap(call.stack.data(), call.stack.size());
  if (call.exception) std::rethrow_exception(call.exception);
}

void RunOnEndlessStack(absl::FunctionRef<void()> work) {
  RunOnStack(MachineMemory(), work);
}

const char* StackEnd() {
  return innermost ? innermost->stack.data() + kGuardBytes : nullptr;
}

}  // namespace tileproof
