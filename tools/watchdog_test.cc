#include "tools/watchdog.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string>

#include "gtest/gtest.h"
#include "support/memory.h"
#include "support/task.h"

namespace tileproof {
namespace {

using ::testing::ExitedWithCode;
using ::testing::KilledBySignal;

void Watch(const Task& task, void (*work)()) {
  SetMemoryLimit(16 << 20);
  auto say = [](int, const std::string& message) { std::cerr << message; };
  RunWatched(absl::Milliseconds(1), absl::InfiniteFuture(), say,
             [&]() -> absl::StatusOr<ExitCode> {
               return RunTask(task, work).ok() ? kExitSuccess : kExitWrong;
             })
      .IgnoreError();
}

// None of these calls CheckLimits.
void Spin() {
  for (volatile bool ever = true; ever;) continue;
}
void Hoard() {
  const std::string held(64 << 20, 1);
  std::cerr << held.substr(held.rfind(1));
  pause();
}

TEST(WatchdogTest, CodeThatOverrunsALimitEndsInUnknown) {
  EXPECT_EXIT(Watch({"spinning"}, Spin), ExitedWithCode(3),
              "no answer within 1ms, while spinning");
  EXPECT_EXIT(Watch({"hoarding"}, Hoard), ExitedWithCode(3),
              "no answer within the memory limit of 16 MiB, while hoarding");
}

TEST(WatchdogTest, OnlyACrashInReadingIsBlamedOnTheInput) {
  EXPECT_EXIT(Watch({.activity = "reading", .input = "a.mlir"}, std::abort),
              ExitedWithCode(2), "a.mlir: error: MLIR's reader stopped");
  EXPECT_EXIT(Watch({"checking @f"}, std::abort), KilledBySignal(SIGABRT),
              "has a bug, and stopped with SIGABRT while checking @f");
}

}  // namespace
}  // namespace tileproof
