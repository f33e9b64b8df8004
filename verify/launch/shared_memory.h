// Follows a workgroup's shared memory backwards from each access: to the store
// that a load reads, and to the barrier that keeps it from a race. In a
// pipelined loop that leads through earlier iterations into the prologue, so it
// covers every trip count, those below the pipeline's depth too.

#ifndef TILEPROOF_VERIFY_LAUNCH_SHARED_MEMORY_H_
#define TILEPROOF_VERIFY_LAUNCH_SHARED_MEMORY_H_

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "verify/launch/footprint.h"
#include "verify/launch/inquiry.h"
#include "verify/launch/static_tiles.h"

namespace tileproof::launch {

class KernelRun;

class SharedMemory {
 public:
  explicit SharedMemory(KernelRun& run) : run_(run) {}

  // Proves that each access lies inside its buffer and the first `bytes` of
  // shared memory, and that none races. Load means nothing otherwise.
  bool ProveSafe(mlir::Operation* kernel, int64_t bytes);

  Term Load(tpk::SharedLoadOp load);

 private:
  struct Access {
    tpk::AccessOpInterface op;
    bool writes;
    bool is_async;
    // The bytes of its buffer.
    int64_t first;
    int64_t last;
    Footprint footprint;
  };

  // What, of all that ran before a moment, no barrier parts from the access.
  struct Unordered {
    static constexpr int64_t kAll = std::numeric_limits<int64_t>::max();
    bool plain_accesses;
    int64_t async_stores;  // The latest so many.

    void Pass(tpk::BarrierOp barrier);
    // Says whether `earlier` is among them.
    bool Pass(const Access& earlier);
    bool IsNothing() const { return !plain_accesses && async_stores == 0; }
  };

  // A moment before the access that is being followed.
  struct Moment {
    struct Visit {
      mlir::scf::ForOp loop;
      Term iteration;
      int rounds = 0;  // How often the walk has gone round it.
      bool stands_for_all = false;
    };
    mlir::Block* block;
    mlir::Block::iterator next;  // The op that comes after it.
    Facts* facts;
    // The enclosing loops that are not in the access's own iteration.
    std::vector<Visit> visits = {};

    Moment Before(mlir::Operation* op) const;
    Moment AtEndOf(mlir::Block* inner) const;
    Moment Where(Term condition) const;
    Moment In(Visit visit) const;
  };

  bool Add(tpk::AccessOpInterface op, int64_t bytes);
  bool IsInside(const Access& access);
  Moment Start(const Access& access);
  Term Then(const Moment& moment, Term term);
  Moment::Visit VisitOf(const Moment& moment, mlir::scf::ForOp loop);
  Term BaseOf(const Access& access);
  // The access at `op` if it, or some access inside it, can clash with `with`.
  bool MayClash(mlir::Operation* op, const Access& with) const;
  bool AreApart(const Access& earlier, const Access& later, Term distance,
                Facts& facts);

  bool IsOrdered(const Access& access, Moment moment, Unordered open);
  bool IsOrderedAtStart(const Access& access, const Moment& moment,
                        Unordered open);

  Term Stored(const Access& load, Moment moment);
  Term StoredAtStart(const Access& load, const Moment& moment);
  Term StoredBy(const Access& store, const Access& load, const Moment& moment);
  Term Either(const Access& load, Term condition, const Moment& then,
              const Moment& otherwise);

  KernelRun& run_;
  StaticTiles static_tiles_;
  std::map<mlir::Operation*, Access> accesses_;
  std::map<std::tuple<const Access*, const Access*, int64_t>,
           std::optional<Footprint::Embedding>>
      embeddings_;
  int64_t steps_left_ = 0;
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_SHARED_MEMORY_H_
