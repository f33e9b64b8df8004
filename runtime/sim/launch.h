// Runs a kernel over a grid.
//
// Workgroups run one after another, and within one, each wave runs from barrier
// to barrier. The race checks make sure that no other order would differ.

#ifndef TILEPROOF_RUNTIME_SIM_LAUNCH_H_
#define TILEPROOF_RUNTIME_SIM_LAUNCH_H_

#include <cstdint>
#include <span>
#include <variant>

#include "absl/status/statusor.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/global_memory.h"
#include "runtime/sim/kernel.h"

namespace tileproof::sim {

inline constexpr uint32_t kMaxWorkgroupSize = 1024;
inline constexpr uint32_t kMaxLdsBytes = 64 << 10;

struct Launch {
  Dim3 grid;  // In workgroups.
  Dim3 workgroup;
  uint32_t dynamic_lds_bytes;
  std::span<const void* const> arguments;  // One for each that is not hidden.
  uint64_t image_address;                  // Of the code object, in `memory`.
  uint64_t max_instructions;               // For each workgroup.
};

// The sizes must be within the limits above.
absl::StatusOr<std::variant<Counts, Stopped>> RunKernel(const Kernel& kernel,
                                                        const Launch& launch,
                                                        GlobalMemory& memory);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_LAUNCH_H_
