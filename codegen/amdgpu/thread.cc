#include "codegen/amdgpu/thread.h"

#include <map>
#include <ranges>

#include "ir/kernel/tpk_dialect.h"
#include "llvm/ADT/STLExtras.h"
#include "mlir/IR/TypeUtilities.h"

namespace tileproof::amdgpu {

llvm::Type* Thread::ElementType(mlir::Type type) {
  const mlir::Type element = mlir::getElementTypeOrSelf(type);
  if (auto real = llvm::dyn_cast<mlir::FloatType>(element)) {
    return llvm::Type::getFloatingPointTy(builder.getContext(),
                                          real.getFloatSemantics());
  }
  return builder.getIntNTy(element.getIntOrFloatBitWidth());
}

llvm::Value* Thread::Pack(llvm::ArrayRef<llvm::Value*> registers) {
  if (registers.size() == 1) return registers[0];
  llvm::Value* packed = llvm::PoisonValue::get(
      llvm::FixedVectorType::get(registers[0]->getType(), registers.size()));
  for (auto [i, element] : llvm::enumerate(registers)) {
    packed = builder.CreateInsertElement(packed, element, i);
  }
  return packed;
}

Registers Thread::Unpack(llvm::Value* packed) {
  auto* type = llvm::dyn_cast<llvm::FixedVectorType>(packed->getType());
  if (type == nullptr) return {packed};
  Registers registers;
  for (uint64_t i = 0; i < type->getNumElements(); ++i) {
    registers.push_back(builder.CreateExtractElement(packed, i));
  }
  return registers;
}

std::vector<tpk::Coordinates> RegisterPositions(mlir::Value tile) {
  auto type = llvm::cast<mlir::RankedTensorType>(tile.getType());
  return tpk::LayoutOf(type).getValue().Positions(tpk::Level::kRegister,
                                                  type.getRank());
}

std::vector<llvm::SmallVector<int>> RegisterGroups(mlir::Value tile, int dim,
                                                   int64_t size) {
  std::map<tpk::Coordinates, llvm::SmallVector<int>> groups;
  for (auto [number, position] : llvm::enumerate(RegisterPositions(tile))) {
    tpk::Coordinates first = position;
    first[dim] -= first[dim] % size;
    groups[first].push_back(static_cast<int>(number));
  }
  auto in_order = std::views::values(groups);
  return {in_order.begin(), in_order.end()};
}

Registers Gather(const Registers& registers, llvm::ArrayRef<int> group) {
  return llvm::map_to_vector(group, [&](int i) { return registers[i]; });
}

void Scatter(const Registers& values, llvm::ArrayRef<int> group,
             Registers& registers) {
  for (auto [value, i] : llvm::zip_equal(values, group)) registers[i] = value;
}

}  // namespace tileproof::amdgpu
