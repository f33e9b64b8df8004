// How a kernel's time is taken.

#ifndef TILEPROOF_RUNTIME_MEASURE_H_
#define TILEPROOF_RUNTIME_MEASURE_H_

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace tileproof {

// The time of one launch: the median of several batches, after a warm-up that
// loads the code and raises the clocks. `time_batch(n)` gives the device's time
// for n launches in a row.
absl::StatusOr<absl::Duration> MeasureLaunch(
    absl::FunctionRef<absl::StatusOr<absl::Duration>(int)> time_batch);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_MEASURE_H_
