// Runs both programs on one input, and decides whether it refutes the target.

#ifndef TILEPROOF_VERIFY_REPLAY_TRIAL_H_
#define TILEPROOF_VERIFY_REPLAY_TRIAL_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "verify/replay/budget.h"
#include "verify/replay/execution.h"
#include "verify/replay/hints.h"
#include "verify/replay/problem.h"

namespace tileproof::replay {

// Where to look. Without an output, only at whether the target is defined;
// without an index, only at the output's shape.
struct Place {
  std::optional<Output> output = {};
  std::optional<Indices> index = {};
};

// Both programs, called with the same arguments.
class Pair {
 public:
  Pair(const Problem& problem, const std::vector<Argument>& arguments,
       MachineOptions options);

  // Whether there is anything more to learn: the source is defined, and the
  // target has not stopped.
  bool running();
  // Whether the source is defined, and the target is not or differs there.
  bool DiffersAt(const Place& place);
  Scalar Element(Execution& side, const Place& place);

  int64_t work() { return source.machine().work() + target.machine().work(); }

  Execution source;
  Execution target;

 private:
  const Problem& problem_;
};

struct Finding {
  Input input;
  Place place;
  MachineOptions options;  // Under which the two differ.
};

struct Effort {
  int64_t samples = 0;   // For each output.
  int64_t work = 0;      // Past this, no further element is begun.
  int64_t max_work = 0;  // Past this, a machine stops.
};

// The first look at a program, a look with other data, and one at other sizes.
inline constexpr Effort kThorough{256, 3 * kMillion, 100 * kMillion};
inline constexpr Effort kBrief{48, kMillion / 4, 30 * kMillion};
inline constexpr Effort kGlance{32, kMillion / 50, 2 * kMillion};
// At huge sizes an element is either cheap or out of reach.
inline constexpr Effort kAtHugeSizes{8, kMillion / 50, kMillion / 5};

// Looks at `first`, and then at samples of each output.
std::optional<Finding> RunTrial(const Problem& problem, const Hints& hints,
                                const Input& input, const Place& first,
                                const Effort& effort, Budget& budget);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_TRIAL_H_
