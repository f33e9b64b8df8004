// The part of a tile program that a workgroup holds at one time, and its choice
// for a contraction.

#ifndef TILEPROOF_CODEGEN_KERNEL_BLOCK_H_
#define TILEPROOF_CODEGEN_KERNEL_BLOCK_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "codegen/plan/tile_program.h"
#include "ir/kernel/target.h"

namespace tileproof {

// One matrix product, M x K by N x K. Each of its three sides runs over all the
// dimensions of that role, and is then padded: blocks of 3 and 7 along two N
// dimensions take 21 of a side of 32, and place 9 stands for (1, 2).
struct Block {
  struct Side {
    std::vector<int> dimensions;  // Innermost first; none has a block of 1.
    int64_t length = 0;
  };

  std::vector<int64_t> sizes;        // For each dimension.
  std::array<Side, 3> sides;         // By role.
  std::array<int64_t, 2> subgroups;  // Along M and N.
  // As much of K as one access to shared memory gives each lane.
  int64_t slice = 0;

  std::array<int64_t, 3> shape() const {
    return {sides[0].length, sides[1].length, sides[2].length};
  }
};

struct KnownSize {
  int dimension;
  int64_t size;
};

struct BlockLimits {
  int64_t threads;
  // Whether inputs are loaded an element at a time, each with its own offset.
  bool narrow_loads;
  // Whether short code matters more than fast code.
  bool is_short = false;
  // Whether loads are not of full width, go through a pad or a reshape, or are
  // bytes to be transposed.
  bool costly_addresses = false;
};

// The dimension along which `operand` is known, or likely, to be contiguous.
std::optional<int> FastDimension(const TileProgram& program,
                                 const TileProgram::Operand& operand);

// Gives one side of `block` up to `room` elements, from the dimensions of its
// role, innermost first as in `order`. Returns how many it took.
int64_t FillSide(const TileProgram& program, const std::vector<int>& order,
                 TileProgram::Role role, int64_t room, Block& block);

// Takes the program's own tile if registers and shared memory hold it.
// Otherwise adds loops over blocks to `program`, whose dimensions then fit the
// block.
Block CutIntoBlocks(TileProgram& program, const tpk::Target& target,
                    const tpk::MatrixInstruction& instruction,
                    BlockLimits limits);

// Adds a loop for each dimension that `block` does not hold whole.
void AddBlockLoops(TileProgram& program, const Block& block);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_BLOCK_H_
