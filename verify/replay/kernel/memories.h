// A kernel's global and shared memory, which remember who touched what.

#ifndef TILEPROOF_VERIFY_REPLAY_KERNEL_MEMORIES_H_
#define TILEPROOF_VERIFY_REPLAY_KERNEL_MEMORIES_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "mlir/IR/Operation.h"
#include "verify/replay/machine/scalar.h"

namespace tileproof::replay {

struct Toucher {
  static constexpr int kSeveralThreads = -1;

  mlir::Operation* op = nullptr;
  int64_t launch = 0;     // Counts launches: each ends before the next starts.
  int64_t workgroup = 0;  // Counts those that were run.
  int64_t barriers = 0;   // That it has passed.
  int64_t turn = 0;       // Counts the ops that touched memory.
  int thread = 0;
  // Async stores are numbered from 1, and 0 is any other access.
  int64_t async_store = 0;
  int64_t last_landed = 0;
  int first_thread = 0;  // Of those that hold the element.

  bool IsOrderedBefore(const Toucher& later) const {
    if (!op || launch != later.launch) return true;
    return workgroup == later.workgroup && async_store <= later.last_landed &&
           (barriers != later.barriers ||
            (thread == later.thread && thread != kSeveralThreads));
  }
};

// What lies where nothing was written. A float may be a NaN, which poison
// stands for; an integer is some number, as times 0 it does no harm.
inline Scalar Junk(bool is_float) {
  return is_float ? Scalar::Poison() : Scalar::Integer(-1);
}

// One element of global memory, or one byte of shared memory.
struct Cell {
  std::optional<Scalar> value;  // Once it has been written.
  Toucher writer;
  Toucher reader;  // One that a later write could race with, if any could.

  // Each gives the earlier access that races with this one, or null.
  // Later writes are held against `thread` alone.
  const Toucher* Read(const Toucher& by, int thread) {
    Toucher remembered = by;
    remembered.thread = thread;
    if (reader.IsOrderedBefore(remembered)) {
      reader = remembered;
    } else if (reader.workgroup == by.workgroup) {
      reader.thread = Toucher::kSeveralThreads;
    }
    return writer.IsOrderedBefore(by) ? nullptr : &writer;
  }
  const Toucher* FindRaceWithWrite(const Toucher& by) const {
    if (!writer.IsOrderedBefore(by)) return &writer;
    return reader.IsOrderedBefore(by) ? nullptr : &reader;
  }
};

// Only what is touched takes room, so it may be of any size.
struct GlobalBuffer {
  int64_t size = 0;
  std::function<Scalar(int64_t)> initial;
  absl::flat_hash_map<int64_t, Cell> cells = {};
  int64_t reached = 0;  // One past the last element touched.

  Scalar At(int64_t address) const {
    const auto cell = cells.find(address);
    return cell != cells.end() && cell->second.value ? *cell->second.value
                                                     : initial(address);
  }
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_KERNEL_MEMORIES_H_
