// Runs a kernel over a grid.
//
// Blocks run one after another, and within one, each warp runs from barrier to
// barrier. The race checks make sure that no other order would differ.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_LAUNCH_H_
#define TILEPROOF_RUNTIME_SIM_PTX_LAUNCH_H_

#include <cstdint>
#include <span>
#include <variant>

#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/global_memory.h"
#include "runtime/sim/ptx/instruction.h"

namespace tileproof::sim::ptx {

struct Launch {
  Dim3 grid;
  Dim3 block;  // Of at most 1,024 threads.
  uint32_t dynamic_shared_bytes;
  std::span<const uint8_t> parameters;
  uint64_t max_instructions;  // For each block.
};

std::variant<Counts, Stopped> RunKernel(const Kernel& kernel,
                                        const Launch& launch,
                                        GlobalMemory& memory);

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_LAUNCH_H_
