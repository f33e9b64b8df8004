#include "codegen/lowering/family.h"

#include "llvm/IR/Module.h"

namespace tileproof::lowering {
namespace {

// What a masked load reads instead, which spares it a branch.
llvm::Constant* Zeros(Builder& b) {
  constexpr int kBytes = 16;
  constexpr llvm::StringLiteral kName = "masked.zeros";
  llvm::Module& module = *b.GetInsertBlock()->getModule();
  if (auto* zeros = module.getNamedGlobal(kName)) return zeros;
  auto* type = llvm::ArrayType::get(b.getInt8Ty(), kBytes);
  auto* zeros = new llvm::GlobalVariable(
      module, type, /*isConstant=*/true, llvm::GlobalValue::PrivateLinkage,
      llvm::Constant::getNullValue(type), kName, nullptr,
      llvm::GlobalValue::NotThreadLocal, kGlobalAddressSpace);
  zeros->setAlignment(llvm::Align(kBytes));
  // Else LLVM would fold the load from it, and bring the branch back.
  zeros->setExternallyInitialized(true);
  return zeros;
}

void StoreWhere(Builder& b, const Transfer& transfer, llvm::Value* address,
                llvm::Align alignment) {
  llvm::Function* kernel = b.GetInsertBlock()->getParent();
  auto* store = llvm::BasicBlock::Create(b.getContext(), "", kernel);
  auto* after = llvm::BasicBlock::Create(b.getContext(), "", kernel);
  b.CreateCondBr(transfer.mask, store, after);
  b.SetInsertPoint(store);
  b.CreateAlignedStore(transfer.data, address, alignment);
  b.CreateBr(after);
  b.SetInsertPoint(after);
}

}  // namespace

llvm::Value* AddressOf(Builder& b, const Transfer& transfer) {
  llvm::Type* element = transfer.type->getScalarType();
  llvm::Value* address = transfer.buffer;
  for (llvm::Value* step : {transfer.offset, transfer.base}) {
    address = b.CreateGEP(element, address, step);
  }
  return address;
}

llvm::Value* TransferByPointer(Builder& b, const Transfer& transfer) {
  llvm::Value* address = AddressOf(b, transfer);
  const llvm::Align alignment(transfer.type->getPrimitiveSizeInBits() / 8);
  if (transfer.data == nullptr) {
    if (transfer.mask) {
      address = b.CreateSelect(transfer.mask, address, Zeros(b));
    }
    return b.CreateAlignedLoad(transfer.type, address, alignment);
  }
  if (transfer.mask) {
    StoreWhere(b, transfer, address, alignment);
  } else {
    b.CreateAlignedStore(transfer.data, address, alignment);
  }
  return nullptr;
}

}  // namespace tileproof::lowering
