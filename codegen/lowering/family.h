// What the lowering leaves to a family of GPUs: its own instructions.

#ifndef TILEPROOF_CODEGEN_LOWERING_FAMILY_H_
#define TILEPROOF_CODEGEN_LOWERING_FAMILY_H_

#include <cstdint>

#include "ir/kernel/target.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {
class TargetMachine;
}  // namespace llvm

namespace tileproof::lowering {

using Builder = llvm::IRBuilder<>;

inline constexpr unsigned kGlobalAddressSpace = 1;
inline constexpr unsigned kSharedAddressSpace = 3;

// One instruction of an access.
struct Transfer {
  llvm::Value* buffer;  // A pointer.
  llvm::Value* base;
  llvm::Value* offset;  // In elements, as is `base`.
  llvm::Value* mask;    // May be null. A load gives zero where it is false.
  llvm::Type* type;     // An element, or a naturally aligned vector of them.
  llvm::Value* data;    // Null for a load.
};

llvm::Value* AddressOf(Builder& b, const Transfer& transfer);

// By LLVM's own load or store. Gives what a load reads.
llvm::Value* TransferByPointer(Builder& b, const Transfer& transfer);

// The instructions of a target that has matrix loads and asynchronous copies.
class StagingInstructions {
 public:
  virtual ~StagingInstructions() = default;

  // Starts to copy what `load` would give to `to`, in shared memory.
  virtual void Copy(Builder& b, const Transfer& load,
                    llvm::Value* to) const = 0;
  // Makes one group of the thread's copies since the last group, even of none.
  virtual void EndGroup(Builder& b) const = 0;
  // Waits for all of the thread's groups but the latest `pending`.
  virtual void Wait(Builder& b, int pending) const = 0;

  // A word of each of `count` matrices. This lane addresses `row`.
  virtual llvm::SmallVector<llvm::Value*> LoadMatrices(
      Builder& b, llvm::Value* row, int count, bool transposes) const = 0;
};

class Family {
 public:
  virtual ~Family() = default;

  // Sets the calling convention and the attributes.
  virtual void DescribeKernel(llvm::Function& kernel,
                              llvm::ArrayRef<int64_t> workgroup_size) const = 0;

  virtual llvm::Value* WorkgroupId(Builder& b, int axis) const = 0;
  virtual llvm::Value* ThreadId(Builder& b, int axis) const = 0;

  // A copy of an i32 that LLVM can neither move nor match with another, at the
  // cost of no instruction. Offsets and masks are then computed where the
  // kernel computes them, instead of being held in registers across its loops.
  virtual llvm::Value* Pinned(Builder& b, llvm::Value* word) const = 0;

  virtual llvm::Value* TransferGlobal(Builder& b,
                                      const Transfer& transfer) const = 0;
  virtual void Barrier(Builder& b) const = 0;

  // The i32 of the lane whose number differs from this one's in just `bit`, a
  // power of two.
  virtual llvm::Value* Exchange(Builder& b, llvm::Value* word,
                                int bit) const = 0;

  // Issues `instruction` once. An operand is a vector of its registers, or the
  // only one.
  virtual llvm::Value* Multiply(Builder& b,
                                const tpk::MatrixInstruction& instruction,
                                llvm::Value* lhs, llvm::Value* rhs,
                                llvm::Value* sums) const = 0;

  // Null if the target has none.
  virtual const StagingInstructions* staging() const { return nullptr; }

  // Takes the lowered kernel to what the back end should see.
  virtual void Optimize(llvm::Function& kernel,
                        llvm::TargetMachine& machine) const = 0;
};

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_FAMILY_H_
