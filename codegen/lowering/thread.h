// One thread's part of a kernel's values, while its LLVM IR is being built.

#ifndef TILEPROOF_CODEGEN_LOWERING_THREAD_H_
#define TILEPROOF_CODEGEN_LOWERING_THREAD_H_

#include <cstdint>

#include "codegen/lowering/family.h"
#include "ir/kernel/layout.h"
#include "ir/kernel/target.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/IRBuilder.h"
#include "mlir/IR/Value.h"

namespace tileproof::lowering {

// In the order of a tile's layout. A scalar has one.
using Registers = llvm::SmallVector<llvm::Value*>;

struct Thread {
  Thread(const tpk::Target& target, const Family& family,
         llvm::LLVMContext& context)
      : target(target), family(family), builder(context) {}

  const tpk::Target& target;
  const Family& family;
  Builder builder;
  llvm::Value* number = nullptr;  // In its workgroup.
  llvm::DenseMap<mlir::Value, Registers> values;

  Registers Of(mlir::Value value) const { return values.at(value); }
  llvm::Value* Scalar(mlir::Value value) const { return values.at(value)[0]; }

  // Of a scalar, or of an element of a tile or buffer.
  llvm::Type* ElementType(mlir::Type type);

  // A vector of `registers`, or the only one; and back.
  llvm::Value* Pack(llvm::ArrayRef<llvm::Value*> registers);
  Registers Unpack(llvm::Value* packed);

  // Calls `visit` with each digit of this thread's lane and subgroup under
  // `layout`, and its value.
  void ForEachDigit(
      const tpk::Layout& layout,
      llvm::function_ref<void(const tpk::Layout::Digit&, llvm::Value*)> visit);

  llvm::BasicBlock* NewBlock();
};

size_t RegisterCount(mlir::Value value);

Registers Gather(const Registers& registers, llvm::ArrayRef<int> group);
void Scatter(const Registers& values, llvm::ArrayRef<int> group,
             Registers& registers);

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_THREAD_H_
