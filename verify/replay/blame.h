// Compares where two different values came from, to name the op at fault.

#ifndef TILEPROOF_VERIFY_REPLAY_BLAME_H_
#define TILEPROOF_VERIFY_REPLAY_BLAME_H_

#include <vector>

#include "verify/replay/cone.h"
#include "verify/replay/ops/program.h"

namespace tileproof::replay {

struct Blame {
  // The target's op that is most likely at fault, or null.
  mlir::Operation* op = nullptr;
  // Each side's first few reads of arguments, from where they part.
  std::vector<Origin> source_reads;
  std::vector<Origin> target_reads;
};

Blame AssignBlame(const Program& source_program, const Cone& source,
                  const Cone& target);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_BLAME_H_
