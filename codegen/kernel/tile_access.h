// Builds the offsets and masks through which a block's tiles are moved.

#ifndef TILEPROOF_CODEGEN_KERNEL_TILE_ACCESS_H_
#define TILEPROOF_CODEGEN_KERNEL_TILE_ACCESS_H_

#include <array>
#include <cstdint>
#include <vector>

#include "codegen/kernel/block.h"
#include "codegen/kernel/parameters.h"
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

  // Zero wherever the block is padded, or reaches past the operand.
  mlir::Value Load(const TileProgram::Operand& operand);
  // For an operand that is not in a buffer: its one value, with no mask.
  mlir::Value Filled(const TileProgram::Operand& operand);
  void Store(mlir::Value tile, const TileProgram::Operand& operand);

  // Row-major, but with the chunks of each row permuted, so that one column's
  // chunks spread over banks that hold `banked` of them side by side. `chunk`
  // divides a row.
  mlir::Value SwizzledOffsets(int64_t chunk, int64_t banked);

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
  mlir::Value Mask();  // Null if every element is inside.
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
