#include "support/task.h"

#include <array>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "support/memory.h"
#include "support/stack.h"

namespace tileproof {
namespace {

void Spin() {
  while (true) CheckLimits();
}

// Each level holds a page. The volatile pointer keeps the optimiser from it.
int Descend(int levels) {
  std::array<char, 4096> page = {1};
  const char* volatile held = page.data();
  CheckLimits();
  return levels == 0 ? 0 : Descend(levels - 1) + held[0];
}

TEST(TaskTest, StopsAtItsTimeoutAndFreesWhatItHeld) {
  std::weak_ptr<int> held;
  const absl::Status status = RunTask({"spinning", absl::Milliseconds(1)}, [&] {
    const auto owner = std::make_shared<int>();
    held = owner;
    EXPECT_EQ(FindRunningTask(), "spinning");
    RunOnEndlessStack(Spin);
  });
  EXPECT_EQ(status.message(), "no answer within 1ms");
  EXPECT_TRUE(held.expired());
  EXPECT_EQ(FindRunningTask(), std::nullopt);
}

TEST(TaskTest, TheMemoryLimitStopsOneTaskAndNotTheNext) {
  SetMemoryLimit(64 << 20);
  auto hoard = [] {
    std::vector<std::string> pages;
    for (int i = 0; i < 1 << 18; ++i, CheckLimits())
      pages.emplace_back(4096, 1);
  };
  EXPECT_EQ(RunTask({}, hoard).message(),
            "no answer within the memory limit of 64 MiB");
  EXPECT_TRUE(absl::IsResourceExhausted(RunTask({}, [] { Descend(1 << 18); })));
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      RunTask({"spinning", absl::Milliseconds(30)}, Spin)));
  SetMemoryLimit(0);
}

TEST(TaskTest, RecursesFarPastAnOrdinaryStack) {
  int depth = 0;
  EXPECT_TRUE(RunTask({}, [&] { depth = Descend(10000); }).ok());
  EXPECT_EQ(depth, 10000);
}

TEST(TaskTest, AFailedAllocationStopsIt) {
  EXPECT_EQ(RunTask({}, [] { throw std::bad_alloc(); }).message(),
            "memory ran out");
}

}  // namespace
}  // namespace tileproof
