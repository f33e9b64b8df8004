// Stacks for code that recurses as deeply as its input is long.

#ifndef TILEPROOF_SUPPORT_STACK_H_
#define TILEPROOF_SUPPORT_STACK_H_

#include <cstdint>

#include "absl/functional/function_ref.h"

namespace tileproof {

// Runs `work` in this thread, on a stack of `bytes`, or less where address
// space is short. Only the pages in use cost memory. Exceptions pass through.
void RunOnStack(int64_t bytes, absl::FunctionRef<void()> work);

// On a stack as large as the machine's memory, so that it is the memory limit
// that stops a deep recursion.
void RunOnEndlessStack(absl::FunctionRef<void()> work);

// The lowest address of the innermost such stack.
const char* StackEnd();

}  // namespace tileproof

#endif  // TILEPROOF_SUPPORT_STACK_H_
