// What every part of a kernel under construction shares.

#ifndef TILEPROOF_CODEGEN_KERNEL_BLOCK_BUILDER_H_
#define TILEPROOF_CODEGEN_KERNEL_BLOCK_BUILDER_H_

#include <cstdint>

#include "codegen/kernel/block.h"
#include "codegen/kernel/build_kernel.h"
#include "codegen/kernel/parameters.h"
#include "codegen/kernel/tile_access.h"
#include "codegen/plan/tile_program.h"
#include "ir/kernel/target.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace tileproof {

// Appends to `kernel` the code that works on one block of `program`.
struct BlockBuilder {
  BlockBuilder(TileProgram program, const tpk::Target& target,
               const KernelOptions& options, Kernel& kernel);

  int64_t threads() const;
  // The elements of one access of the greatest width.
  int64_t Widest(const TileProgram::Operand& operand) const;
  // The most neighbours, up to `width`, that conditions on the call can make
  // one aligned access. Adds those conditions.
  int64_t AssumeWidth(const TileProgram::Operand& operand, int64_t width);
  TileAccess Access(TileProgram::Role rows, TileProgram::Role columns,
                    const tpk::Layout& layout);
  llvm::SmallVector<mlir::Value> BuildLoop(
      const TileProgram::Loop& loop, mlir::ValueRange carried,
      llvm::function_ref<llvm::SmallVector<mlir::Value>(mlir::ValueRange)>
          body);
  // Nests `loops` around `body`. `carried` may be null.
  mlir::Value BuildLoops(llvm::ArrayRef<TileProgram::Loop> loops,
                         mlir::Value carried,
                         llvm::function_ref<mlir::Value(mlir::Value)> body);
  // Shared memory that nothing else uses.
  mlir::Value AllocateShared(int64_t elements, mlir::Type element);

  TileProgram program;
  const tpk::Target& target;
  const KernelOptions& options;
  Kernel& kernel;
  mlir::ImplicitLocOpBuilder b;
  Parameters parameters;
  Block block;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_BLOCK_BUILDER_H_
