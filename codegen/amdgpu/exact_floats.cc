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

// A copy that the back end cannot see through, at the cost of no instruction.
llvm::Value* Hidden(llvm::IRBuilder<>& b, llvm::Value* value,
                    llvm::StringRef constraints) {
  auto* type = llvm::FunctionType::get(value->getType(), {value->getType()},
                                       /*isVarArg=*/false);
  llvm::CallInst* copy = b.CreateCall(
      llvm::InlineAsm::get(type, "", constraints, /*hasSideEffects=*/false),
      value);
  copy->setDoesNotAccessMemory();
  return copy;
}

// The back end takes +0 - x for -x, and finds that form in sums too.
void HideZeros(Instruction& sum) {
  for (llvm::Use& operand : sum.operands()) {
    auto* zero = llvm::dyn_cast<llvm::ConstantFP>(operand);
    if (zero == nullptr || !zero->isNullValue()) continue;
    llvm::IRBuilder<> b(&sum);
    llvm::Type* bits = b.getIntNTy(zero->getType()->getScalarSizeInBits());
    operand.set(b.CreateBitCast(
        b.CreateZExtOrTrunc(Hidden(b, b.getInt32(0), "=s,0"), bits),
        zero->getType()));
  }
}

// It narrows a product to f16 as fma(a, b, +0), which turns -0 into +0. What a
// loop or a matrix instruction gives is no product.
void HideProduct(Instruction& narrow) {
  llvm::Value* wide = narrow.getOperand(0);
  auto* element = llvm::dyn_cast<llvm::ExtractElementInst>(wide);
  llvm::Value* made = element ? element->getVectorOperand() : wide;
  auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(made);
  if (llvm::isa<llvm::PHINode>(made) ||
      (call && call->getCalledFunction()->isTargetIntrinsic())) {
    return;
  }
  llvm::IRBuilder<> b(&narrow);
  narrow.setOperand(0, Hidden(b, wide, "=v,0"));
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
      } else if (opcode == Instruction::FPTrunc &&
                 instruction.getType()->getScalarType()->isHalfTy()) {
        HideProduct(instruction);
      } else if (instruction.getType()->is16bitFPTy() &&
                 (opcode == Instruction::FDiv ||
                  Calls(instruction, llvm::Intrinsic::sqrt))) {
        ComputeInF32(instruction);
      }
    }
  }
}

}  // namespace tileproof::amdgpu
