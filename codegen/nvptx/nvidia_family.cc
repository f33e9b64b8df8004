#include "codegen/nvptx/nvidia_family.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "codegen/lowering/optimize.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

namespace tileproof::nvptx {
namespace {

namespace intrinsic = ::llvm::Intrinsic;
using ::llvm::Value;
using lowering::Builder;
using lowering::Transfer;
using Values = llvm::SmallVector<Value*>;

constexpr std::array kWorkgroupIds = {intrinsic::nvvm_read_ptx_sreg_ctaid_x,
                                      intrinsic::nvvm_read_ptx_sreg_ctaid_y,
                                      intrinsic::nvvm_read_ptx_sreg_ctaid_z};
constexpr std::array kThreadIds = {intrinsic::nvvm_read_ptx_sreg_tid_x,
                                   intrinsic::nvvm_read_ptx_sreg_tid_y,
                                   intrinsic::nvvm_read_ptx_sreg_tid_z};

unsigned BitsOf(llvm::Type* type) { return type->getPrimitiveSizeInBits(); }

// The 32-bit parts of `value`.
Values Words(Builder& b, Value* value) {
  const unsigned count = BitsOf(value->getType()) / 32;
  Value* words =
      b.CreateBitCast(value, llvm::FixedVectorType::get(b.getInt32Ty(), count));
  return llvm::map_to_vector(llvm::seq<uint64_t>(count), [&](uint64_t i) {
    return b.CreateExtractElement(words, i);
  });
}

// The members of a call's result, which is a struct if there are several.
Values Members(Builder& b, Value* result) {
  auto* type = llvm::dyn_cast<llvm::StructType>(result->getType());
  if (!type) return {result};
  return llvm::map_to_vector(
      llvm::seq(type->getNumElements()),
      [&](unsigned i) { return b.CreateExtractValue(result, i); });
}

Value* Join(Builder& b, const Values& parts, llvm::Type* type) {
  Value* whole = llvm::PoisonValue::get(
      llvm::FixedVectorType::get(parts[0]->getType(), parts.size()));
  for (auto [i, part] : llvm::enumerate(parts)) {
    whole = b.CreateInsertElement(whole, part, i);
  }
  return b.CreateBitCast(whole, type);
}

// An instruction that all lanes must reach together.
Values CallTogether(Builder& b, intrinsic::ID id,
                    llvm::ArrayRef<llvm::Type*> overloads,
                    const Values& operands) {
  llvm::CallInst* call = b.CreateIntrinsic(id, overloads, operands);
  call->setConvergent();
  return Members(b, call);
}

Value* CallAssembly(Builder& b, llvm::Type* result, const std::string& text,
                    const std::string& constraints, const Values& operands) {
  auto* type = llvm::FunctionType::get(
      result,
      llvm::map_to_vector(operands, [](Value* x) { return x->getType(); }),
      /*isVarArg=*/false);
  return b.CreateCall(
      llvm::InlineAsm::get(type, text, constraints, /*hasSideEffects=*/true),
      operands);
}

// A load or store under a predicate. LLVM would branch around each.
class MaskedAccess {
 public:
  MaskedAccess(Builder& b, const Transfer& transfer)
      : b_(b),
        transfer_(transfer),
        address_(AddressOf(b, transfer)),
        bits_(BitsOf(transfer.type)),
        count_(std::max(bits_ / 32, 1U)) {}

  Value* Load() {
    std::string text;
    std::string constraints;
    for (unsigned i = 0; i < count_; ++i) {
      absl::StrAppend(&text, "mov.b", BitsOf(Register()), " $", i, ", 0; ");
      absl::StrAppend(&constraints, "=&", Constraint(), ",");
    }
    absl::StrAppend(&text, "@$", count_ + 1, " ld.global", Suffix(), " ",
                    Data(), ", [$", count_, "];");
    llvm::Type* result =
        count_ == 1 ? Register()
                    : llvm::StructType::get(b_.getContext(),
                                            std::vector(count_, Register()));
    Values loaded =
        Members(b_, CallAssembly(b_, result, text, constraints + kAddressed,
                                 {address_, transfer_.mask}));
    if (bits_ < 32) loaded = {b_.CreateTrunc(loaded[0], b_.getIntNTy(bits_))};
    return Join(b_, loaded, transfer_.type);
  }

  Value* Store() {
    Values operands =
        bits_ < 32 ? Values{b_.CreateZExt(
                         b_.CreateBitCast(transfer_.data, b_.getIntNTy(bits_)),
                         Register())}
                   : Words(b_, transfer_.data);
    operands.append({address_, transfer_.mask});
    const std::string text =
        absl::StrCat("@$", count_ + 1, " st.global", Suffix(), " [$", count_,
                     "], ", Data(), ";");
    const std::string constraints =
        absl::StrJoin(std::vector(count_, Constraint()), ",");
    return CallAssembly(b_, b_.getVoidTy(), text,
                        absl::StrCat(constraints, ",", kAddressed), operands);
  }

 private:
  // The address and the predicate, which follow the data.
  static constexpr const char* kAddressed = "l,b,~{memory}";

  // No register has 8 bits.
  llvm::Type* Register() const { return b_.getIntNTy(bits_ < 32 ? 16 : 32); }
  const char* Constraint() const { return bits_ < 32 ? "h" : "r"; }

  std::string Suffix() const {
    return count_ == 1 ? absl::StrCat(".u", bits_)
                       : absl::StrCat(".v", count_, ".u32");
  }

  std::string Data() const {
    return count_ == 1
               ? "$0"
               : absl::StrCat("{$", absl::StrJoin(llvm::seq(count_), ", $"),
                              "}");
  }

  Builder& b_;
  const Transfer& transfer_;
  Value* address_;
  unsigned bits_;
  unsigned count_;  // Of registers.
};

class NvidiaStaging : public lowering::StagingInstructions {
 public:
  // Only the widest copy may pass by the L1 cache. One of no bytes reads
  // nothing, and fills its place with zeros.
  void Copy(Builder& b, const Transfer& load, Value* to) const override {
    const unsigned bytes = BitsOf(load.type) / 8;
    Values operands = {to, AddressOf(b, load)};
    if (load.mask) {
      operands.push_back(
          b.CreateSelect(load.mask, b.getInt32(bytes), b.getInt32(0)));
    }
    b.CreateIntrinsic(intrinsic::lookupIntrinsicID(absl::StrCat(
                          "llvm.nvvm.cp.async.", bytes == 16 ? "cg" : "ca",
                          ".shared.global.", bytes, load.mask ? ".s" : "")),
                      operands);
  }

  void EndGroup(Builder& b) const override {
    b.CreateIntrinsic(intrinsic::nvvm_cp_async_commit_group, {});
  }

  void Wait(Builder& b, int pending) const override {
    b.CreateIntrinsic(intrinsic::nvvm_cp_async_wait_group,
                      {b.getInt32(pending)});
  }

  Values LoadMatrices(Builder& b, Value* row, int count,
                      bool transposes) const override {
    const std::string name =
        absl::StrCat("llvm.nvvm.ldmatrix.sync.aligned.m8n8.x", count,
                     transposes ? ".trans" : "", ".b16");
    return CallTogether(b, intrinsic::lookupIntrinsicID(name), row->getType(),
                        {row});
  }
};

class NvidiaFamily : public lowering::Family {
 public:
  void DescribeKernel(llvm::Function& kernel,
                      llvm::ArrayRef<int64_t> workgroup_size) const override {
    kernel.setCallingConv(llvm::CallingConv::PTX_Kernel);
    kernel.addFnAttr("nvvm.reqntid", absl::StrJoin(workgroup_size, ","));
    // Else ptxas would spill, to fit more workgroups.
    kernel.addFnAttr("nvvm.minctasm", "1");
  }

  Value* WorkgroupId(Builder& b, int axis) const override {
    return b.CreateIntrinsic(kWorkgroupIds[axis], {});
  }

  Value* ThreadId(Builder& b, int axis) const override {
    return b.CreateIntrinsic(kThreadIds[axis], {});
  }

  Value* Pinned(Builder& b, Value* word) const override {
    return CallAssembly(b, word->getType(), "mov.u32 $0, $1;", "=r,r", {word});
  }

  Value* TransferGlobal(Builder& b, const Transfer& transfer) const override {
    if (!transfer.mask) return TransferByPointer(b, transfer);
    MaskedAccess access(b, transfer);
    return transfer.data ? access.Store() : access.Load();
  }

  void Barrier(Builder& b) const override {
    b.CreateIntrinsic(intrinsic::nvvm_barrier_cta_sync_aligned_all,
                      {b.getInt32(0)});
  }

  Value* Exchange(Builder& b, Value* word, int bit) const override {
    return b.CreateIntrinsic(intrinsic::nvvm_shfl_sync_bfly_i32,
                             {/*lanes*/ b.getInt32(~0U), word, b.getInt32(bit),
                              /*last lane*/ b.getInt32(31)});
  }

  Value* Multiply(Builder& b, const tpk::MatrixInstruction& instruction,
                  Value* lhs, Value* rhs, Value* sums) const override {
    const intrinsic::ID id =
        intrinsic::lookupIntrinsicID(instruction.intrinsic);
    Values operands;
    for (Value* operand : {lhs, rhs, sums}) operands.append(Words(b, operand));
    for (auto [operand, type] : llvm::zip_equal(
             operands, intrinsic::getType(b.getContext(), id)->params())) {
      operand = b.CreateBitCast(operand, type);
    }
    return Join(b, CallTogether(b, id, {}, operands), sums->getType());
  }

  const lowering::StagingInstructions* staging() const override {
    return &staging_;
  }

  void Optimize(llvm::Function& kernel,
                llvm::TargetMachine& machine) const override {
    // The back end would keep pairs of floats in 64-bit registers, which ptxas
    // copies in and out of each matrix instruction.
    lowering::CleanUp(*kernel.getParent(), machine,
                      "function(adce,scalarizer<min-bits=32>)");
  }

 private:
  NvidiaStaging staging_;
};

}  // namespace

std::unique_ptr<lowering::Family> MakeFamily() {
  return std::make_unique<NvidiaFamily>();
}

}  // namespace tileproof::nvptx
