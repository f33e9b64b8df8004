// Finds two iterations of a parallel loop that touch one element.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_RACES_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_RACES_H_

#include <array>
#include <cstdint>
#include <optional>

#include "verify/replay/machine/machine.h"
#include "verify/replay/machine/survey.h"

namespace tileproof::replay {

// Two different iterations, in order. At least one of them writes.
struct Conflict {
  int64_t address = 0;
  std::array<const Footprint*, 2> footprints;
  std::array<int64_t, 2> iterations;
};

// Returns a certain race. Where there may be one, or the iterations' order may
// matter, the machine doubts.
std::optional<Conflict> FindRace(Machine& machine, const Sweeps& sweeps);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_RACES_H_
