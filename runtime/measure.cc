#include "runtime/measure.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "support/status_macros.h"

namespace tileproof {

absl::StatusOr<absl::Duration> MeasureLaunch(
    absl::FunctionRef<absl::StatusOr<absl::Duration>(int)> time_batch) {
  constexpr absl::Duration kBatchTime = absl::Milliseconds(20);
  constexpr int64_t kLongestBatch = 200;
  TP_RETURN_IF_ERROR(time_batch(1).status());
  TP_ASSIGN_OR_RETURN(const absl::Duration one, time_batch(1));
  const int launches = std::clamp<int64_t>(kBatchTime / one, 1, kLongestBatch);
  TP_RETURN_IF_ERROR(time_batch(launches).status());
  std::array<absl::Duration, 5> batches;
  for (absl::Duration& batch : batches) {
    TP_ASSIGN_OR_RETURN(batch, time_batch(launches));
  }
  std::ranges::sort(batches);
  return batches[batches.size() / 2] / launches;
}

}  // namespace tileproof
