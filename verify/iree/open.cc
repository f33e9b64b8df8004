#include "verify/iree/open.h"

#include "ir/iree/flatten.h"
#include "ir/iree/ops.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "verify/iree/parts.h"
#include "verify/site.h"

namespace tileproof::iree {
namespace {

using mlir::func::FuncOp;

void UsePlainType(mlir::Value value) {
  if (auto memory = mlir::dyn_cast<DispatchTensorType>(value.getType())) {
    const mlir::RankedTensorType tensor = memory.tensor();
    if (tensor.getEncoding() ||
        !mlir::MemRefType::isValidElementType(tensor.getElementType())) {
      return;
    }
    value.setType(
        mlir::MemRefType::get(tensor.getShape(), tensor.getElementType()));
  }
  auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(value.getType());
  if (tensor && llvm::isa_and_present<mlir::gpu::AddressSpaceAttr>(
                    tensor.getEncoding())) {
    value.setType(tensor.dropEncoding());
  }
}

bool HasBufferViews(FuncOp function) {
  return llvm::any_of(function.getArgumentTypes(), IsBufferView) ||
         llvm::any_of(function.getResultTypes(), IsBufferView);
}

Obstacle OpenDispatches(FuncOp source, FuncOp target, Assumptions& assumed) {
  Obstacle obstacle = OpenInterface(source, target);
  if (!obstacle) obstacle = OpenWorkgroups(source, assumed);
  if (!obstacle) obstacle = OpenWorkgroups(target, assumed);
  return obstacle ? obstacle : OpenGrid(source, target, assumed);
}

}  // namespace

void UsePlainTypes(mlir::Operation* root) {
  root->walk([](mlir::Block* block) {
    llvm::for_each(block->getArguments(), UsePlainType);
    for (mlir::Operation& op : *block) {
      llvm::for_each(op.getResults(), UsePlainType);
    }
  });
}

void UpdateSignature(FuncOp function) {
  function.setType(mlir::FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(),
      function.front().getTerminator()->getOperandTypes()));
}

std::variant<Unknown, std::vector<std::string>> Open(FuncOp source,
                                                     FuncOp target) {
  Assumptions assumed;
  const bool is_dispatch =
      IsDispatchFunction(source) || IsDispatchFunction(target);
  if (!is_dispatch && !HasBufferViews(source) && !HasBufferViews(target)) {
    return std::vector<std::string>();
  }
  if (!source.getBody().hasOneBlock() || !target.getBody().hasOneBlock()) {
    return Unknown{"the function has no body, or branches between blocks",
                   SiteOf(source.getBody().hasOneBlock() ? target : source)};
  }
  if (is_dispatch) {
    if (Obstacle obstacle = OpenDispatches(source, target, assumed)) {
      return *obstacle;
    }
  } else {
    OpenBufferViews(source, target);
  }
  return std::vector(assumed.begin(), assumed.end());
}

}  // namespace tileproof::iree
