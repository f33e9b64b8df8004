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
             const tpk::Target& target, std::array<TileProgram::Role, 2> roles,
             tpk::Layout layout);

  // The same rows, as a tile of one column that the lanes of a row all hold.
  TileAccess FirstColumn() const;

  mlir::RankedTensorType TypeOf(mlir::Type element) const;
  // How many neighbours along a side lie in the same thread.
  int64_t Run(TileProgram::Role role) const;

  // What holds for one load, beyond what the program says.
  struct Known {
    Formula guard = 1;  // Unless it is positive, the tile is all outside.
    std::optional<KnownSize> size = std::nullopt;
  };

  // Zero wherever the block is padded, or reaches past the operand.
  mlir::Value Load(const TileProgram::Operand& operand, const Known& known);
  // Any value there. So an operand that lacks a dimension needs no mask for it.
  mlir::Value Read(const TileProgram::Operand& operand);
  // The elements at `subscripts`, which are i64 tiles.
  mlir::Value Gather(const TileProgram::Operand& operand,
                     mlir::ValueRange subscripts);
  // `tile`, but `outside` where the block is padded or ends along one side.
  mlir::Value OnSide(TileProgram::Role role, mlir::Value tile,
                     mlir::Value outside);
  void Store(mlir::Value tile, const TileProgram::Operand& operand);

  // In shared memory, if the tile starts at `first_column`. The swizzle's own
  // columns run along dimension `fast`.
  mlir::Value SharedOffsets(const Swizzle& swizzle, int64_t first_column = 0,
                            int fast = 1);

 private:
  // One of the contraction's dimensions, at each element of the tile.
  struct Index {
    int dimension;
    mlir::Value value;
  };
  struct Address {
    mlir::Value base;
    mlir::Value offsets;
    mlir::Value unpadded = nullptr;  // Null if the view has no padding.
  };

  mlir::Value Coordinate(int dim);
  mlir::Value Splat(mlir::Value scalar);
  mlir::Value Zero(mlir::Type element);
  mlir::Value Scaled(mlir::Value tile, const Formula& factor);
  mlir::Value Sum(mlir::Value a, mlir::Value b);
  std::vector<Index> Indices();
  // In these, a null mask holds everywhere.
  mlir::Value Both(mlir::Value a, mlir::Value b);
  mlir::Value Select(mlir::Value mask, mlir::Value a, mlir::Value b);
  mlir::Value Below(mlir::Value index, const Formula& size);
  mlir::Value MaskAlong(llvm::function_ref<bool(int dimension)> counts,
                        std::optional<KnownSize> known = std::nullopt);
  mlir::Value Mask(const Known& known);
  // Gives `other` where `mask` is false.
  mlir::Value LoadUnder(mlir::Value mask, mlir::Value other,
                        const TileProgram::Operand& operand,
                        mlir::ValueRange subscripts = {});
  // The most that any element lies past the tile's first.
  Formula Span(const TileProgram::Operand& operand) const;
  bool IsInReach(const Formula& offset,
                 const TileProgram::Operand& operand) const;
  Address Split(mlir::Value offsets, const TileProgram::Operand& operand);
  Address AddressOf(const TileProgram::Operand& operand,
                    mlir::ValueRange subscripts = {});

  mlir::ImplicitLocOpBuilder& b_;
  Parameters& parameters_;
  const TileProgram& program_;
  const Block& block_;
  const tpk::Target& target_;
  std::array<TileProgram::Role, 2> roles_;
  tpk::Layout layout_;
  std::array<int64_t, 2> shape_ = {layout_.Extent(0), layout_.Extent(1)};
  std::array<mlir::Value, 2> coordinates_;
  std::vector<Index> indices_;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_TILE_ACCESS_H_
