// How much a search may still do.

#ifndef TILEPROOF_VERIFY_REPLAY_BUDGET_H_
#define TILEPROOF_VERIFY_REPLAY_BUDGET_H_

#include <cstdint>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "verify/replay/machine/machine.h"

namespace tileproof::replay {

// A million units of work take about 10 ms.
inline constexpr int64_t kMillion = 1'000'000;

struct Budget {
  bool exhausted() const { return work <= 0 || absl::Now() >= deadline; }
  void Charge(const Machine& machine) { work -= machine.work() + kWorkPerCall; }

  static constexpr int64_t kWorkPerCall = 500;

  int64_t work = 0;  // In the units of Machine::Spend.
  absl::Time deadline = absl::InfiniteFuture();
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_BUDGET_H_
