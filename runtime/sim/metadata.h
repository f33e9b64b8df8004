// Reads the MessagePack note in which a code object describes its kernels.

#ifndef TILEPROOF_RUNTIME_SIM_METADATA_H_
#define TILEPROOF_RUNTIME_SIM_METADATA_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/sim/kernel.h"

namespace tileproof::sim {

absl::StatusOr<std::vector<Signature>> ParseMetadata(std::string_view note);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_METADATA_H_
