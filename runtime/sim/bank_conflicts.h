// Counts bank conflicts in AMD's LDS and NVIDIA's shared memory.
//
// Each has 32 banks of four bytes, and serves a wave in phases of 128 bytes: 32
// lanes at a time for accesses of up to 4 bytes, 16 for 8 bytes, and 8 for
// wider ones. A phase takes as many passes as its busiest bank has distinct
// words.

#ifndef TILEPROOF_RUNTIME_SIM_BANK_CONFLICTS_H_
#define TILEPROOF_RUNTIME_SIM_BANK_CONFLICTS_H_

#include "runtime/sim/lanes.h"

namespace tileproof::sim {

// The passes beyond one per phase. If each of 64 lanes reads 4 bytes at
// 8 * lane, each of the two phases takes two passes, so the count is 2.
// The phases of an LDS read wider than 8 bytes are not runs of adjacent lanes.
int CountBankConflicts(const Transfer& transfer, bool is_lds_read);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_BANK_CONFLICTS_H_
