#include "codegen/kernel/node_tiles.h"

#include <numeric>
#include <optional>

#include "codegen/kernel/scalar_ops.h"

namespace tileproof {

using ::mlir::Value;

Value NodeTiles::Of(int node) {
  if (!tiles_[node]) tiles_[node] = Emit(builder_.program.nodes[node]);
  return tiles_[node];
}

// An output that is updated in place is read before any is written.
void NodeTiles::StoreOutputs() {
  for (const auto& output : builder_.program.outputs) Of(output.node);
  for (const auto& output : builder_.program.outputs) {
    AssumeWidth(output);
    access_.Store(Of(output.node), output);
  }
}

void NodeTiles::AssumeWidth(const TileProgram::Operand& operand) {
  const std::optional<int> fast = FastDimension(builder_.program, operand);
  if (!fast) return;
  const int64_t run = access_.Run(builder_.program.dimensions[*fast].role);
  builder_.AssumeWidth(operand, std::gcd(run, builder_.Widest(operand)));
}

Value NodeTiles::Emit(const TileProgram::Node& node) {
  llvm::SmallVector<Value> operands;
  for (int operand : node.operands) operands.push_back(Of(operand));
  if (node.kind == TileProgram::Node::kOp) {
    return EmitOnTiles(builder_.b, node.op, operands,
                       access_.TypeOf(node.type));
  }
  const TileProgram::Operand& read = builder_.program.reads[node.read];
  if (!operands.empty()) return access_.Gather(read, operands);
  AssumeWidth(read);
  return access_.Read(read);
}

}  // namespace tileproof
