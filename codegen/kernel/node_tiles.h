// Computes the nodes of a tile program on whole tiles.

#ifndef TILEPROOF_CODEGEN_KERNEL_NODE_TILES_H_
#define TILEPROOF_CODEGEN_KERNEL_NODE_TILES_H_

#include <array>
#include <vector>

#include "codegen/kernel/block_builder.h"
#include "codegen/kernel/tile_access.h"
#include "codegen/plan/tile_program.h"

namespace tileproof {

// Emits each node once, when it is first asked for. So the body of a loop works
// on a copy. Places past the edge of the block hold any value.
class NodeTiles {
 public:
  NodeTiles(BlockBuilder& builder, TileAccess access)
      : builder_(builder),
        access_(std::move(access)),
        tiles_(builder.program.nodes.size()) {}

  TileAccess& access() { return access_; }

  void Supply(int node, mlir::Value tile) { tiles_[node] = tile; }
  mlir::Value Of(int node);
  void StoreOutputs();

 private:
  void AssumeWidth(const TileProgram::Operand& operand);
  mlir::Value Emit(const TileProgram::Node& node);

  BlockBuilder& builder_;
  TileAccess access_;
  std::vector<mlir::Value> tiles_;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_NODE_TILES_H_
