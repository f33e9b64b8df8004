// Builds the offsets and masks through which a block's tiles are moved.

#ifndef TILEPROOF_CODEGEN_KERNEL_TILE_ACCESS_H_
#define TILEPROOF_CODEGEN_KERNEL_TILE_ACCESS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "codegen/kernel/block.h"
#include "codegen/kernel/parameters.h"
#include "codegen/kernel/staging.h"
#include "codegen/plan/tile_program.h"
#include "ir/kernel/layout.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace tileproof {

// A tile whose rows and columns are two sides of a block.
class TileAccess {
 public:
  TileAccess(mlir::ImplicitLocOpBuilder& builder, Parameters& parameters,
             const TileProgram& program, const Block& block,
             std::array<TileProgram::Role, 2> roles, tpk::Layout layout);

  // What holds for one load, beyond what the program says.
  struct Known {
    Formula guard = 1;  // Unless it is positive, the tile is all outside.
    std::optional<KnownSize> size = std::nullopt;
  };

  // Zero wherever the block is padded, or reaches past the operand.
  mlir::Value Load(const TileProgram::Operand& operand, const Known& known);
  mlir::Value Load(const TileProgram::Operand& operand) {
    return Load(operand, {});
  }
  // For an operand that is not in a buffer: its one value, with no mask.
  mlir::Value Filled(const TileProgram::Operand& operand);
  void Store(mlir::Value tile, const TileProgram::Operand& operand);

  // In shared memory, if the tile starts at `first_column`.
  mlir::Value SharedOffsets(const Swizzle& swizzle, int64_t first_column);

 private:
  // One of the contraction's dimensions, at each element of the tile.
  struct Index {
    int dimension;
    mlir::Value value;
  };
  struct Address {
    mlir::Value base;
    mlir::Value offsets;
  };

  mlir::Value Coordinate(int dim);
  mlir::Value Splat(mlir::Value scalar);
  mlir::Value Zero(mlir::Type element);
  mlir::Value Scaled(mlir::Value tile, const Formula& factor);
  mlir::Value Sum(mlir::Value a, mlir::Value b);
  std::vector<Index> Indices();
  mlir::Value Mask(const Known& known);  // Null if every element is inside.
  Address AddressOf(const TileProgram::Operand& operand);

  mlir::ImplicitLocOpBuilder& b_;
  Parameters& parameters_;
  const TileProgram& program_;
  const Block& block_;
  std::array<TileProgram::Role, 2> roles_;
  tpk::Layout layout_;
  std::array<mlir::Value, 2> coordinates_;
  std::vector<Index> indices_;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_TILE_ACCESS_H_
