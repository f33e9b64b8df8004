#include "support/memory.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <limits>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"

namespace tileproof {
namespace {

constexpr absl::Duration kBetweenLooks = absl::Milliseconds(5);
constexpr int64_t kFewBytes = 1 << 22;

std::atomic<int64_t> chosen_limit = 0;

// What the system could still give out without swapping.
int64_t AvailableMemory() {
  std::ifstream info("/proc/meminfo");
  std::string name;
  for (int64_t kibibytes = 0; info >> name >> kibibytes;) {
    if (name == "MemAvailable:") return kibibytes << 10;
    info.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return MachineMemory();
}

std::string FormatBytes(int64_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / (1 << 20);
  return mebibytes < 1024 ? absl::StrFormat("%.4g MiB", mebibytes)
                          : absl::StrFormat("%.4g GiB", mebibytes / 1024);
}

}  // namespace

int64_t MachineMemory() {
  static const int64_t kBytes = [] {
    int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    for (const char* path : {"/sys/fs/cgroup/memory.max",
                             "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
      if (int64_t share = 0; std::ifstream(path) >> share) {
        bytes = std::min(bytes, share);
      }
    }
    return bytes;
  }();
  return kBytes;
}

int64_t MemoryInUse() {
  int64_t mapped = 0, resident = 0, of_files = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident >> of_files;
  return (resident - of_files) * sysconf(_SC_PAGESIZE);
}

int64_t MemoryLimit() {
  if (const int64_t limit = chosen_limit) return limit;
  return std::min(MemoryInUse() + AvailableMemory(), MachineMemory()) / 4 * 3;
}

void SetMemoryLimit(int64_t bytes) { chosen_limit = bytes; }

bool IsOverMemoryLimit() {
  thread_local absl::Time last_look = absl::Now();
  const absl::Time now = absl::Now();
  if (now - last_look < kBetweenLooks) return false;
  last_look = now;
  return MemoryInUse() > MemoryLimit();
}

absl::Status CheckRoomFor(int64_t bytes) {
  if (bytes <= kFewBytes || bytes <= MemoryLimit() - MemoryInUse()) {
    return absl::OkStatus();
  }
  return absl::ResourceExhaustedError(absl::StrCat(
      "it takes ", FormatBytes(bytes), ", past ", DescribeMemoryLimit()));
}

std::string DescribeMemoryLimit() {
  return "the memory limit of " + FormatBytes(MemoryLimit());
}

}  // namespace tileproof
