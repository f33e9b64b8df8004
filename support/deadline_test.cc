#include "support/deadline.h"

#include "gtest/gtest.h"

namespace tileproof {
namespace {

constexpr absl::Time kStart = absl::UnixEpoch();

TEST(DeadlineTest, AFunctionGetsWhatIsLeft) {
  EXPECT_EQ(Deadline().Share(), absl::InfiniteDuration());
  EXPECT_EQ(Deadline(absl::Seconds(5), kStart).Share(kStart + absl::Seconds(2)),
            absl::Seconds(3));
}

TEST(DeadlineTest, SlowFunctionsShareOneSecondOfOvertime) {
  const Deadline deadline(absl::Seconds(5), kStart);
  absl::Time now = deadline.end();
  EXPECT_EQ(deadline.Share(now), absl::Milliseconds(100));
  for (int i = 0; i < 20; ++i) now += deadline.Share(now);
  EXPECT_GT(deadline.Share(now), absl::Milliseconds(10));
  for (int i = 0; i < 1000; ++i) now += deadline.Share(now);
  EXPECT_LE(now, kStart + absl::Seconds(6));
  EXPECT_EQ(deadline.Share(kStart + absl::Seconds(7)), absl::ZeroDuration());
}

}  // namespace
}  // namespace tileproof
