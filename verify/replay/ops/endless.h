// Notices that an scf.while, or a loop of blocks, has come back to a state that
// it was in, so that it will go round for ever.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_ENDLESS_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_ENDLESS_H_

#include <cstdint>

#include "llvm/ADT/SmallPtrSet.h"
#include "verify/replay/ops/compiler.h"

namespace tileproof::replay {

// The block arguments on which the branches between some blocks depend.
struct Deciders {
  // The blocks must have been compiled to run in the current frame.
  static Deciders Of(Compiler& compiler, llvm::ArrayRef<mlir::Block*> blocks);

  Slots scalars;
  Slots shaped;
  // The blocks in which something else, such as memory, gets a say.
  llvm::SmallPtrSet<mlir::Block*, 4> unpredictable;
};

// Watches one run of those blocks, by Brent's method: it keeps one state, for
// twice as long each time.
class EndlessWatch {
 public:
  explicit EndlessWatch(const Deciders& deciders) : deciders_(deciders) {}

  // Call it as each block begins. Stops the machine if the loop is endless.
  void Enter(Frame& frame, mlir::Block* block);

 private:
  bool IsAsKept(Frame& frame) const;

  const Deciders& deciders_;
  mlir::Block* kept_block_ = nullptr;
  Registers kept_scalars_;
  Registers kept_shaped_;
  int64_t age_ = 0;
  int64_t lifetime_ = 1;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_ENDLESS_H_
