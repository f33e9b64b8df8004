#include "codegen/lowering/thread.h"

#include "ir/kernel/tpk_dialect.h"
#include "llvm/ADT/STLExtras.h"
#include "mlir/IR/TypeUtilities.h"

namespace tileproof::lowering {
namespace {

// The vector that `registers` were unpacked from, if they are all of it.
llvm::Value* FindPacked(llvm::ArrayRef<llvm::Value*> registers,
                        llvm::Type* type) {
  llvm::Value* packed = nullptr;
  for (auto [i, value] : llvm::enumerate(registers)) {
    auto* element = llvm::dyn_cast<llvm::ExtractElementInst>(value);
    if (element == nullptr) return nullptr;
    if (i == 0) packed = element->getVectorOperand();
    if (element->getVectorOperand() != packed ||
        !llvm::cast<llvm::ConstantInt>(element->getIndexOperand())
             ->equalsInt(i)) {
      return nullptr;
    }
  }
  return packed->getType() == type ? packed : nullptr;
}

}  // namespace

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
  llvm::Type* type =
      llvm::FixedVectorType::get(registers[0]->getType(), registers.size());
  if (llvm::Value* found = FindPacked(registers, type)) return found;
  llvm::Value* packed = llvm::PoisonValue::get(type);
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

void Thread::ForEachDigit(
    const tpk::Layout& layout,
    llvm::function_ref<void(const tpk::Layout::Digit&, llvm::Value*)> visit) {
  llvm::Value* rest = family.Pinned(builder, number);
  for (tpk::Level level : {tpk::Level::kLane, tpk::Level::kSubgroup}) {
    for (const tpk::Layout::Digit& digit : layout.Digits(level)) {
      llvm::Value* size = builder.getInt32(digit.size);
      visit(digit, builder.CreateURem(rest, size));
      rest = builder.CreateUDiv(rest, size);
    }
  }
}

llvm::BasicBlock* Thread::NewBlock() {
  return llvm::BasicBlock::Create(builder.getContext(), "",
                                  builder.GetInsertBlock()->getParent());
}

size_t RegisterCount(mlir::Value value) {
  const tpk::LayoutAttr layout = tpk::LayoutOf(value.getType());
  return layout ? layout.getValue().Count(tpk::Level::kRegister) : 1;
}

Registers Gather(const Registers& registers, llvm::ArrayRef<int> group) {
  return llvm::map_to_vector(group, [&](int i) { return registers[i]; });
}

void Scatter(const Registers& values, llvm::ArrayRef<int> group,
             Registers& registers) {
  for (auto [value, i] : llvm::zip_equal(values, group)) registers[i] = value;
}

}  // namespace tileproof::lowering
