#include "e2e_tests/prover_fuzz/isolate.h"

#include <malloc.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "absl/log/check.h"

namespace tileproof::fuzz {
namespace {

constexpr int64_t kEndOfItem = -1;  // In place of a message's length.
constexpr int kMostKeptBytes = 256 << 20;
constexpr rlim_t kMostAddressSpace = rlim_t{8} << 30;

[[noreturn]] void Work(int64_t first, int64_t count, absl::Duration limit,
                       const std::function<void(int64_t, const Send&)>& work,
                       std::FILE* out) {
  const rlimit memory{kMostAddressSpace, kMostAddressSpace}, no_core{0, 0};
  setrlimit(RLIMIT_AS, &memory);
  setrlimit(RLIMIT_CORE, &no_core);
  // Handing memory back after each item would cost more than most items do.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, kMostKeptBytes / 8);
  mallopt(M_TRIM_THRESHOLD, kMostKeptBytes);
  const auto write = [&](int64_t length, std::string_view message) {
    std::fwrite(&length, sizeof(length), 1, out);
    std::fwrite(message.data(), 1, message.size(), out);
    std::fflush(out);
  };
  for (int64_t item = first; item < count; ++item) {
    const itimerval timer{{}, absl::ToTimeval(limit)};
    setitimer(ITIMER_PROF, &timer, nullptr);
    work(item, [&](std::string_view message) {
      write(std::ssize(message), message);
    });
    write(kEndOfItem, "");
  }
  _exit(0);
}

// Returns the first item that did not end.
int64_t Collect(std::FILE* in, int64_t item, std::vector<Isolated>& results) {
  for (int64_t length = 0; std::fread(&length, sizeof(length), 1, in) == 1;) {
    if (length == kEndOfItem) {
      ++item;
      continue;
    }
    std::string message(length, '\0');
    if (std::fread(message.data(), 1, length, in) != message.size()) break;
    results[item].messages.push_back(std::move(message));
  }
  return item;
}

}  // namespace

std::vector<Isolated> Isolate(
    int64_t count, absl::Duration limit,
    const std::function<void(int64_t, const Send&)>& work) {
  std::vector<Isolated> results(count);
  for (int64_t item = 0; item < count; ++item) {
    // Unlike a pipe, it does not wake the reader for each message.
    std::FILE* file = std::tmpfile();
    PCHECK(file != nullptr);
    std::fflush(nullptr);
    const pid_t child = fork();
    PCHECK(child >= 0);
    if (child == 0) Work(item, count, limit, work, file);
    int status = 0;
    PCHECK(waitpid(child, &status, 0) == child);
    PCHECK(std::fseek(file, 0, SEEK_SET) == 0);
    item = Collect(file, item, results);
    std::fclose(file);
    if (item == count) break;
    results[item].end = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF
                            ? Isolated::End::kOutOfTime
                            : Isolated::End::kCrashed;
  }
  return results;
}

}  // namespace tileproof::fuzz
