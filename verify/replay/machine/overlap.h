// Decides whether strided sets of addresses meet, without listing them.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_OVERLAP_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_OVERLAP_H_

#include "verify/replay/machine/layout.h"
#include "verify/replay/machine/machine.h"

namespace tileproof::replay {

// Whether some address is in both layouts. Exact, unless the machine stops.
bool Overlap(Machine& machine, const Layout& a, const Layout& b);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_OVERLAP_H_
