// A pass over addresses alone, which finds that all iterations of a loop are
// defined, and exactly what each touches, by running a few of them.
//
// In a survey no element is read. Every op is linear in the integers that it
// computes with, or pins what keeps it from being so: a size, a stride, the
// side that a minimum took, a quotient, a factor (see Machine::Pin). If two
// iterations pin the same path, each value in between lies on the line through
// theirs, so the iterations in between take that path too and pass the same
// bounds checks. Tiles of 64 over 457 rows need iterations 0, 6 and 7.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_SURVEY_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_SURVEY_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "llvm/ADT/STLFunctionalExtras.h"
#include "verify/replay/machine/machine.h"
#include "verify/replay/machine/values.h"

namespace tileproof::replay {

// Iteration `first + k` touches `footprint` moved by `k * step`, for k < count.
struct Sweep {
  int64_t end() const { return first + count; }
  // What the iterations from `from` up to `to` touch.
  Layout During(int64_t from, int64_t to) const;
  Layout Whole() const { return During(first, end()); }
  // The last iteration before `limit` that touches `address`.
  std::optional<int64_t> LastToTouch(Machine& machine, int64_t address,
                                     int64_t limit) const;

  Footprint footprint;
  int64_t first = 0;
  int64_t count = 1;
  int64_t step = 0;
};
using Sweeps = llvm::SmallVector<Sweep, 0>;

// All that a racing loop does to the buffer on which it races.
struct Contest {
  Layout layout;
  Sweeps sweeps;
};

// Runs one iteration in `mode`, and returns its footprints on what was made
// before it, instead of logging them.
std::vector<Footprint> Observe(Machine& machine, Mode mode,
                               llvm::function_ref<void()> iteration);

// Surveys iterations 0 to `trips - 1`, which `iteration` runs. The sweeps come
// in the order of their iterations. Returns none if the machine stops, or if
// the loop needs data, in which case the machine goes on as if it had not been
// tried.
std::optional<Sweeps> Survey(Machine& machine, int64_t trips, bool parallel,
                             llvm::function_ref<void(int64_t)> iteration);

// Logs a whole loop's footprints on buffers for the loops around it.
void LogSweeps(Machine& machine, const Sweeps& sweeps);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_SURVEY_H_
