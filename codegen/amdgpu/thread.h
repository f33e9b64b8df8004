// One thread's part of a kernel's values, while its LLVM IR is being built.

#ifndef TILEPROOF_CODEGEN_AMDGPU_THREAD_H_
#define TILEPROOF_CODEGEN_AMDGPU_THREAD_H_

#include <cstdint>
#include <vector>

#include "ir/kernel/layout.h"
#include "ir/kernel/target.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/IRBuilder.h"
#include "mlir/IR/Value.h"

namespace tileproof::amdgpu {

// In the order of a tile's layout. A scalar has one.
using Registers = llvm::SmallVector<llvm::Value*>;

struct Thread {
  Thread(const tpk::Target& target, llvm::LLVMContext& context)
      : target(target), builder(context) {}

  const tpk::Target& target;
  llvm::IRBuilder<> builder;
  llvm::DenseMap<mlir::Value, Registers> values;

  Registers Of(mlir::Value value) const { return values.at(value); }
  llvm::Value* Scalar(mlir::Value value) const { return values.at(value)[0]; }

  // Of a scalar, or of an element of a tile or buffer.
  llvm::Type* ElementType(mlir::Type type);

  // A vector of `registers`, or the only one; and back.
  llvm::Value* Pack(llvm::ArrayRef<llvm::Value*> registers);
  Registers Unpack(llvm::Value* packed);
};

// The element that each register holds in thread 0. `tile` must have a layout.
std::vector<tpk::Coordinates> RegisterPositions(mlir::Value tile);

// The registers of `tile`, in groups of `size` that follow each other along
// `dim`, ordered by the position of their first.
std::vector<llvm::SmallVector<int>> RegisterGroups(mlir::Value tile, int dim,
                                                   int64_t size);

Registers Gather(const Registers& registers, llvm::ArrayRef<int> group);
void Scatter(const Registers& values, llvm::ArrayRef<int> group,
             Registers& registers);

}  // namespace tileproof::amdgpu

#endif  // TILEPROOF_CODEGEN_AMDGPU_THREAD_H_
