// What a program's values are at run time.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_VALUES_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_VALUES_H_

#include <cstdint>

#include "llvm/ADT/SmallVector.h"
#include "mlir/IR/Operation.h"
#include "verify/replay/machine/layout.h"
#include "verify/replay/machine/scalar.h"

namespace tileproof::replay {

class Machine;
class Stores;
class Update;

// Something that lives as long as the machine that made it.
class Object {
 public:
  virtual ~Object() = default;
};

// A function from a linear address to a scalar, computed on demand.
class Contents : public Object {
 public:
  virtual Scalar At(Machine& machine, int64_t address) = 0;

  virtual Update* AsUpdate() { return nullptr; }
  // Of a mask that is true exactly below these bounds, in the given sizes.
  virtual const Indices* TrueBox(IndexSpan) const { return nullptr; }
};

struct BufferState {
  Contents* contents = nullptr;
  // `contents`, while nothing else refers to it and stores may change it.
  Stores* stores = nullptr;
  bool freed = false;
};

// An allocation. Each write gives it new contents and leaves the old as it was.
struct Buffer : Object {
  enum class Owner {
    kHeap,
    kStack,
    kCaller,
    kBorrowed,  // A global's or a tensor's.
    kConstant,
    kAliased,  // A write may also change a tensor, or other elements.
  };

  BufferState state;
  Layout layout;  // As allocated.
  int64_t size = 0;
  Owner owner = Owner::kHeap;
  int64_t serial = 0;  // Later buffers have larger ones.
};

// A tensor or a vector, which has `contents`, or a memref, which has `buffer`.
struct Shaped {
  IndexSpan sizes() const { return layout.sizes; }

  Layout layout;
  Contents* contents = nullptr;
  Buffer* buffer = nullptr;
  // If this is a view: the op that made it, and of what.
  mlir::Operation* op = nullptr;
  const Shaped* parent = nullptr;
  // If a parallel loop's iterations share this tensor: what stands for it in
  // their footprints.
  Buffer* shared = nullptr;
};

// The value's type in the IR says which member is set.
union Register {
  Scalar scalar;
  const Shaped* shaped;
};
using Registers = llvm::SmallVector<Register, 4>;

// The addresses that an op touches, over one or many iterations.
struct Footprint {
  enum class Kind {
    kWrite,
    kAtomic,
    kRead,
    kPossibleRead,  // The elements are passed on, and may never be used.
  };

  bool writes() const { return kind == Kind::kWrite || kind == Kind::kAtomic; }

  Layout where;
  Kind kind = Kind::kWrite;
  mlir::Operation* op = nullptr;
  // A buffer, or else the number of a tensor that the surveyed loop carries.
  Buffer* buffer = nullptr;
  int carried = -1;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_VALUES_H_
