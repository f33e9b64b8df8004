// What one transfer adds to the counts of a launch.

#ifndef TILEPROOF_RUNTIME_SIM_TRANSFER_COSTS_H_
#define TILEPROOF_RUNTIME_SIM_TRANSFER_COSTS_H_

#include <bit>

#include "runtime/sim/lanes.h"

namespace tileproof::sim {

inline int BytesMoved(const Transfer& transfer) {
  return std::popcount(transfer.lanes) * transfer.bytes;
}

// AMD's LDS and NVIDIA's shared memory each have 32 banks of four bytes, and
// serve a wave in phases of 128 bytes: 32 lanes at a time for accesses of up to
// 4 bytes, 16 for 8 bytes, and 8 for wider ones. A phase takes as many passes
// as its busiest bank has distinct words.
//
// The passes beyond one per phase. If each of 64 lanes reads 4 bytes at
// 8 * lane, each of the two phases takes two passes, so the count is 2.
// The phases of an LDS read wider than 8 bytes are not runs of adjacent lanes.
int CountBankConflicts(const Transfer& transfer, bool is_lds_read);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_TRANSFER_COSTS_H_
