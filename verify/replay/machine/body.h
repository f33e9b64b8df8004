// Code in the form in which it runs: steps that work on numbered registers.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_BODY_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_BODY_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mlir/IR/BuiltinTypes.h"
#include "verify/replay/machine/machine.h"
#include "verify/replay/machine/values.h"

namespace tileproof::replay {

using Slot = int;
using Slots = llvm::SmallVector<Slot, 4>;

class Frame;

struct Step {
  mlir::Operation* op;
  std::function<void(Frame&)> run;
};

struct Block {
  std::vector<Step> steps;
  Slots results;
};

// A block with registers of its own, so that it can run later, or within
// itself. Its arguments are the first registers.
struct Body {
  struct Capture {
    bool is_memref() const {
      return mlir::isa<mlir::MemRefType>(value.getType());
    }

    mlir::Value value;
    Slot outer;
    Slot inner;
  };

  Block block;
  std::vector<Register> initial;
  std::vector<Capture> captures;
  bool harmless = true;  // It cannot be undefined, and it touches no memory.
  bool writes_memory = false;
};

// One activation of a body.
class Frame {
 public:
  Frame(Machine& machine, const Body& body, llvm::ArrayRef<Register> captured);

  void Run() { Run(body_.block); }
  void Run(const Block& block) {
    if (!machine.Descend(std::ssize(block.steps) + 1)) return;
    for (const Step& step : block.steps) {
      op = step.op;
      step.run(*this);
      if (machine.stopped()) return;
    }
  }
  Register result(size_t number) const {
    return registers_[body_.block.results[number]];
  }

  Register& operator[](Slot slot) { return registers_[slot]; }
  Scalar scalar(Slot slot) const { return registers_[slot].scalar; }
  const Shaped& shaped(Slot slot) const { return *registers_[slot].shaped; }
  void Set(Slot slot, Scalar value) { registers_[slot].scalar = value; }
  void Set(Slot slot, const Shaped* value) { registers_[slot].shaped = value; }
  Registers Get(llvm::ArrayRef<Slot> slots) const;
  void Set(llvm::ArrayRef<Slot> slots, llvm::ArrayRef<Register> values);
  Registers Capture(const Body& inner) const;

  // An integer that an address or a branch depends on, which must be known.
  int64_t Index(Scalar value) {
    if (!value.known()) RejectUnknown(value);
    return value.bits;
  }
  int64_t Index(Slot slot) { return Index(scalar(slot)); }
  Indices IndexList(llvm::ArrayRef<Slot> slots);
  // As Index, for one that the op is not linear in.
  int64_t Pinned(Slot slot);
  // The sizes of a new value. All zero if they are not valid.
  Indices Sizes(llvm::ArrayRef<Slot> slots);

  // Each stops the machine and returns false if its condition does not hold.
  bool RequireInBounds(int64_t first, int64_t last, int64_t size, int dimension,
                       int check = 0);
  bool RequireSize(int64_t have, int64_t want, std::string_view of,
                   int dimension, int check = 0);
  bool RequireSizes(IndexSpan have, IndexSpan want, std::string_view of);
  bool RequireAddressable(IndexSpan sizes);
  // The address of an element, which must be in bounds.
  std::optional<int64_t> Address(const Layout& layout, IndexSpan index);

  void Undefined(std::string what) { machine.Undefined(op, std::move(what)); }
  void GiveUp(std::string why) { machine.GiveUp(op, std::move(why)); }

  Machine& machine;
  mlir::Operation* op = nullptr;  // The one that is running.

 private:
  void RejectUnknown(Scalar value);

  const Body& body_;
  llvm::SmallVector<Register, 24> registers_;
};

// A body with the values and the memory that it saw when it was reached.
class Closure {
 public:
  Closure(const Body& body, Registers captured);

  const Body& body() const { return body_; }
  llvm::ArrayRef<Register> captured() const { return captured_; }
  using Memory = llvm::SmallVector<std::pair<Buffer*, BufferState>, 0>;
  const Memory& memory() const { return memory_; }

  // Puts the machine back in that state for as long as it lives.
  class Resumption {
   public:
    Resumption(Machine& machine, const Closure& closure);
    Resumption(const Resumption&) = delete;
    ~Resumption();

   private:
    Machine& machine_;
    Mode mode_;
    std::vector<int64_t> iteration_;
    Memory memory_;
  };

 private:
  const Body& body_;
  Registers captured_;
  Memory memory_;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_BODY_H_
