// AMD's GPUs, through a HIP library.

#ifndef TILEPROOF_RUNTIME_HIP_DRIVER_H_
#define TILEPROOF_RUNTIME_HIP_DRIVER_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "runtime/device.h"

namespace tileproof::hip {

// The library's first device of architecture `target`, such as "gfx942".
absl::StatusOr<Device> Open(const std::string& library,
                            std::string_view target);

}  // namespace tileproof::hip

#endif  // TILEPROOF_RUNTIME_HIP_DRIVER_H_
