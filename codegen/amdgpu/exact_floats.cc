#include "codegen/amdgpu/exact_floats.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tileproof::amdgpu {
namespace {

using ::llvm::Instruction;

bool Calls(const Instruction& instruction, llvm::Intrinsic::ID id) {
  auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return call && call->getIntrinsicID() == id;
}

// The back end takes +0 - x for -x, and finds that form in sums too. So it is
// given a zero that it cannot see.
void HideZeros(Instruction& sum) {
  for (llvm::Use& operand : sum.operands()) {
    auto* zero = llvm::dyn_cast<llvm::ConstantFP>(operand);
    if (zero == nullptr || !zero->isNullValue()) continue;
    llvm::IRBuilder<> b(&sum);
    auto* hide =
        llvm::FunctionType::get(b.getInt32Ty(), {b.getInt32Ty()}, false);
    llvm::CallInst* bits = b.CreateCall(
        llvm::InlineAsm::get(hide, "", "=s,0", /*hasSideEffects=*/false),
        b.getInt32(0));
    bits->setDoesNotAccessMemory();
    llvm::Type* type = zero->getType();
    operand.set(b.CreateBitCast(
        b.CreateZExtOrTrunc(bits, b.getIntNTy(type->getScalarSizeInBits())),
        type));
  }
}

// The 16-bit reciprocal and root are not always the nearest. Those of f32 are,
// and they have enough bits that rounding them again does no harm.
void ComputeInF32(Instruction& narrow) {
  llvm::IRBuilder<> b(&narrow);
  llvm::Value* x = b.CreateFPExt(narrow.getOperand(0), b.getFloatTy());
  llvm::Value* wide =
      narrow.getOpcode() == Instruction::FDiv
          ? b.CreateFDiv(x, b.CreateFPExt(narrow.getOperand(1), x->getType()))
          : b.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, x);
  narrow.replaceAllUsesWith(b.CreateFPTrunc(wide, narrow.getType()));
  narrow.eraseFromParent();
}

}  // namespace

void KeepFloatsExact(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (Instruction& instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      const unsigned opcode = instruction.getOpcode();
      if (opcode == Instruction::FAdd || opcode == Instruction::FSub ||
          Calls(instruction, llvm::Intrinsic::fma)) {
        HideZeros(instruction);
      } else if (instruction.getType()->is16bitFPTy() &&
                 (opcode == Instruction::FDiv ||
                  Calls(instruction, llvm::Intrinsic::sqrt))) {
        ComputeInF32(instruction);
      }
    }
  }
}

}  // namespace tileproof::amdgpu
