// The way of one input's tiles: from global memory to a slot of shared memory,
// and from there, a slice of K at a time, to fragments.

#ifndef TILEPROOF_CODEGEN_KERNEL_STAGE_H_
#define TILEPROOF_CODEGEN_KERNEL_STAGE_H_

#include <array>
#include <cstdint>

#include "codegen/kernel/block_builder.h"
#include "codegen/kernel/staging.h"

namespace tileproof {

// What one access moves, both before and after the input's casts.
int64_t WidestRun(const BlockBuilder& builder,
                  const TileProgram::Operand& input);

// Whether neighbours in memory are different rows, and not different K.
bool IsAlongRows(const TileProgram& program, const TileProgram::Operand& input);

// Whether the target can copy both inputs' tiles as they lie, past registers.
bool CanCopyInputs(BlockBuilder& builder);

class Stage {
 public:
  // Unless `copies`, the tile passes through registers, and is stored with K
  // contiguous.
  Stage(BlockBuilder& builder, TileProgram::Role side,
        const tpk::Layout& fragments, int slots, bool copies);

  mlir::Value Load(const TileAccess::Known& known);
  void Write(mlir::Value tile, const Formula& turn);
  mlir::Value Read(const Formula& turn, int64_t slice);

 private:
  tpk::Layout ChooseLayout();
  tpk::Layout ChooseAddresses() const;
  int64_t Elements() const { return tile_.shape[0] * tile_.shape[1]; }
  mlir::Value Slot(const Formula& turn);

  BlockBuilder& builder_;
  const TileProgram::Operand& input_;
  const mlir::Type factor_ = builder_.program.factor;
  int slots_;
  bool copies_;
  int fast_;  // The dimension of the fragments that is contiguous when stored.
  std::array<TileProgram::Role, 2> stored_sides_;
  StagedTile tile_;
  tpk::Layout loaded_;
  tpk::Layout fragments_;
  tpk::Layout addresses_;  // Of the offsets through which those are read.
  Swizzle swizzle_;
  TileAccess loads_;
  TileAccess reads_;
  mlir::Value shared_;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_STAGE_H_
