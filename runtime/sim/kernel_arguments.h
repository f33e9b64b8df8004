// Builds the two blocks of constant memory that a launch gives its kernel.

#ifndef TILEPROOF_RUNTIME_SIM_KERNEL_ARGUMENTS_H_
#define TILEPROOF_RUNTIME_SIM_KERNEL_ARGUMENTS_H_

#include <cstdint>
#include <vector>

#include "runtime/sim/kernel.h"
#include "runtime/sim/launch.h"

namespace tileproof::sim {

// The caller's arguments and the hidden ones, padded for widened loads.
std::vector<uint8_t> BuildKernargSegment(const Kernel& kernel,
                                         const Launch& launch);

// The fields of the HSA dispatch packet that give sizes.
std::vector<uint8_t> BuildDispatchPacket(const Kernel& kernel,
                                         const Launch& launch);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_KERNEL_ARGUMENTS_H_
