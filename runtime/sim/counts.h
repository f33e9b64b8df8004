// The emulators' one addition to HIP's and CUDA's interfaces. These are counts,
// not times: they say nothing certain about the speed of hardware.

#ifndef TILEPROOF_RUNTIME_SIM_COUNTS_H_
#define TILEPROOF_RUNTIME_SIM_COUNTS_H_

#include <cstdint>

namespace tileproof::sim {

// Totals over all waves or warps of one launch.
struct Counts {
  uint64_t waves = 0;

  // Executed instructions. Each is in exactly one class.
  uint64_t scalar_alu = 0;
  uint64_t vector_alu = 0;
  uint64_t mfma = 0;
  uint64_t scalar_loads = 0;
  uint64_t global_loads = 0;  // global_* and buffer_*.
  uint64_t global_stores = 0;
  uint64_t lds_reads = 0;
  uint64_t lds_writes = 0;
  uint64_t lds_permutes = 0;
  uint64_t waits = 0;
  uint64_t barriers = 0;
  uint64_t control = 0;  // Branches, s_nop, s_setprio, s_endpgm.

  // Moved by vector instructions, in lanes that are active and in range.
  uint64_t global_bytes_read = 0;
  uint64_t global_bytes_written = 0;
  uint64_t lds_bytes_read = 0;
  uint64_t lds_bytes_written = 0;

  // Extra passes over LDS made because lanes wanted different words of a bank.
  uint64_t lds_bank_conflicts = 0;
};

}  // namespace tileproof::sim

// Gives the counts of the last launch that ran to its end. Returns 0 on
// success. Look it up with dlsym: the real library does not have it.
extern "C" int tileproofSimGetCounts(tileproof::sim::Counts* counts);

#endif  // TILEPROOF_RUNTIME_SIM_COUNTS_H_
