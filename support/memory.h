// How much memory the process may hold. There is one limit for all of it, as
// the system does not count by thread.

#ifndef TILEPROOF_SUPPORT_MEMORY_H_
#define TILEPROOF_SUPPORT_MEMORY_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"

namespace tileproof {

// The machine's memory, or the container's share of it, in bytes.
int64_t MachineMemory();

// The bytes that the process holds, without its mapped files.
int64_t MemoryInUse();

// Unless it is set, three quarters of what the process could have at present.
int64_t MemoryLimit();
// Zero brings the default back.
void SetMemoryLimit(int64_t bytes);

// Cheap enough for a loop: it looks only every few milliseconds, and says no in
// between.
bool IsOverMemoryLimit();

// Fails with "it takes 3 GiB, past the memory limit of 2 GiB". A few megabytes
// always pass.
absl::Status CheckRoomFor(int64_t bytes);

// "the memory limit of 1.5 GiB"
std::string DescribeMemoryLimit();

}  // namespace tileproof

#endif  // TILEPROOF_SUPPORT_MEMORY_H_
