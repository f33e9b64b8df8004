// The time by which a whole check, of many functions, has to end.

#ifndef TILEPROOF_SUPPORT_DEADLINE_H_
#define TILEPROOF_SUPPORT_DEADLINE_H_

#include <algorithm>
#include <string>

#include "absl/time/clock.h"
#include "absl/time/time.h"

namespace tileproof {

class Deadline {
 public:
  Deadline() = default;  // Never.
  explicit Deadline(absl::Duration timeout, absl::Time start = absl::Now())
      : timeout_(timeout), end_(start + timeout) {}

  absl::Duration timeout() const { return timeout_; }
  absl::Time end() const { return end_; }
  bool Passed() const { return absl::Now() > end_; }

  // The time for a function that starts at `now`: all that is left. So that a
  // slow function does not cost the quick ones after it their verdicts, there
  // is one second of overtime, and each may take a tenth of what remains of it.
  absl::Duration Share(absl::Time now = absl::Now()) const {
    const absl::Duration left = end_ - now;
    return std::max({left, (left + kOvertime) / 10, absl::ZeroDuration()});
  }

  // Why something is unknown that it has stopped.
  std::string Reason() const {
    return "no answer within " + absl::FormatDuration(timeout_) +
           " for the whole check";
  }

 private:
  static constexpr absl::Duration kOvertime = absl::Seconds(1);

  absl::Duration timeout_ = absl::InfiniteDuration();
  absl::Time end_ = absl::InfiniteFuture();
};

}  // namespace tileproof

#endif  // TILEPROOF_SUPPORT_DEADLINE_H_
