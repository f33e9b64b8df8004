#include "codegen/amdgpu/amd_family.h"

#include <array>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "codegen/amdgpu/exact_floats.h"
#include "codegen/amdgpu/interleave.h"
#include "codegen/lowering/optimize.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

namespace tileproof::amdgpu {
namespace {

namespace intrinsic = ::llvm::Intrinsic;
using ::llvm::Value;
using lowering::Builder;
using lowering::Transfer;

constexpr std::array kWorkgroupIds = {intrinsic::amdgcn_workgroup_id_x,
                                      intrinsic::amdgcn_workgroup_id_y,
                                      intrinsic::amdgcn_workgroup_id_z};
constexpr std::array kThreadIds = {intrinsic::amdgcn_workitem_id_x,
                                   intrinsic::amdgcn_workitem_id_y,
                                   intrinsic::amdgcn_workitem_id_z};

constexpr unsigned kResourceAddressSpace = 8;
// A descriptor's last word, for a raw buffer: no swizzle, and a data format,
// which untyped accesses ignore unless it is 0.
constexpr uint32_t kRawBuffer = (7 << 12) | (4 << 15);
// RDNA has several range checks. This one is that of raw buffers.
constexpr uint32_t kRawRangeCheck = 3 << 28;
// Past the end of every buffer: a load gives zero, and a store is dropped. That
// holds whether or not the range check adds the scalar offset.
constexpr uint32_t kOutOfRange = uint32_t{1} << 31;

// Buffer instructions move integers.
llvm::Type* AsWords(Builder& b, llvm::Type* type) {
  const unsigned bits = type->getPrimitiveSizeInBits();
  if (bits <= 32) return b.getIntNTy(bits);
  return llvm::FixedVectorType::get(b.getInt32Ty(), bits / 32);
}

class AmdFamily : public lowering::Family {
 public:
  explicit AmdFamily(const tpk::Target& target) : target_(target) {}

  void DescribeKernel(llvm::Function& kernel,
                      llvm::ArrayRef<int64_t> workgroup_size) const override {
    const int64_t threads =
        workgroup_size[0] * workgroup_size[1] * workgroup_size[2];
    kernel.getParent()->addModuleFlag(llvm::Module::Error,
                                      "amdhsa_code_object_version", 500);
    kernel.setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
    kernel.addFnAttr("amdgpu-flat-work-group-size",
                     absl::StrCat(threads, ",", threads));
    kernel.addFnAttr("uniform-work-group-size", "true");
    // Accumulators then stay in ordinary registers, with no copies to others.
    kernel.addFnAttr("amdgpu-agpr-alloc", "0");
    const int64_t subgroups_per_simd = threads > 512 ? 4 : 2;
    kernel.addFnAttr("amdgpu-waves-per-eu", absl::StrCat(subgroups_per_simd));
    for (const char* unused :
         {"completion-action", "default-queue", "dispatch-id", "dispatch-ptr",
          "flat-scratch-init", "heap-ptr", "hostcall-ptr", "implicitarg-ptr",
          "lds-kernel-id", "multigrid-sync-arg", "queue-ptr"}) {
      kernel.addFnAttr(absl::StrCat("amdgpu-no-", unused));
    }
    Builder b(kernel.getContext());
    auto size = [&](int64_t count) -> llvm::Metadata* {
      return llvm::ConstantAsMetadata::get(b.getInt32(count));
    };
    kernel.setMetadata(
        "reqd_work_group_size",
        llvm::MDNode::get(b.getContext(),
                          llvm::map_to_vector(workgroup_size, size)));
  }

  Value* WorkgroupId(Builder& b, int axis) const override {
    return b.CreateIntrinsic(kWorkgroupIds[axis], {});
  }

  Value* ThreadId(Builder& b, int axis) const override {
    return b.CreateIntrinsic(kThreadIds[axis], {});
  }

  Value* Pinned(Builder& b, Value* word) const override {
    auto* type = llvm::FunctionType::get(word->getType(), {word->getType()},
                                         /*isVarArg=*/false);
    return b.CreateCall(
        llvm::InlineAsm::get(type, "", "=v,0", /*hasSideEffects=*/true), word);
  }

  Value* TransferGlobal(Builder& b, const Transfer& transfer) const override {
    if (transfer.offset->getType()->isIntegerTy(64)) {
      return TransferByPointer(b, transfer);
    }
    Value* start = transfer.buffer;
    Value* base = transfer.base;
    if (base->getType()->isIntegerTy(64)) {
      start = b.CreateGEP(transfer.type->getScalarType(), start, base);
      base = b.getInt32(0);
    }
    Value* bytes = b.getInt32(transfer.type->getScalarSizeInBits() / 8);
    Value* offset = b.CreateMul(transfer.offset, bytes);
    if (transfer.mask) {
      offset = b.CreateSelect(transfer.mask, offset, b.getInt32(kOutOfRange));
    }
    Value* resource = Resource(b, start);
    llvm::SmallVector<Value*> operands = {resource, offset,
                                          b.CreateMul(base, bytes),
                                          /*caching*/ b.getInt32(0)};
    llvm::Type* words = AsWords(b, transfer.type);
    if (transfer.data) {
      operands.insert(operands.begin(), b.CreateBitCast(transfer.data, words));
      return b.CreateIntrinsic(intrinsic::amdgcn_raw_ptr_buffer_store, {words},
                               operands);
    }
    return b.CreateBitCast(
        b.CreateIntrinsic(intrinsic::amdgcn_raw_ptr_buffer_load, {words},
                          operands),
        transfer.type);
  }

  void Barrier(Builder& b) const override {
    const auto workgroup = b.getContext().getOrInsertSyncScopeID("workgroup");
    b.CreateFence(llvm::AtomicOrdering::Release, workgroup);
    b.CreateIntrinsic(intrinsic::amdgcn_s_barrier, {});
    b.CreateFence(llvm::AtomicOrdering::Acquire, workgroup);
  }

  Value* Exchange(Builder& b, Value* word, int bit) const override {
    switch (bit) {
      case 1:
        return Dpp(b, word, /*quad_perm:[1,0,3,2]*/ 0xb1);
      case 2:
        return Dpp(b, word, /*quad_perm:[2,3,0,1]*/ 0x4e);
      case 4:
        return Dpp(b, Dpp(b, word, /*quad_perm:[3,2,1,0]*/ 0x1b),
                   /*row_half_mirror*/ 0x141);
      case 8:
        return Dpp(b, word, /*row_ror:8*/ 0x128);
      case 16:
        return b.CreateIntrinsic(intrinsic::amdgcn_ds_swizzle,
                                 {word, b.getInt32(/*xor*/ 16 << 10 | 31)});
      default:
        return b.CreateIntrinsic(
            intrinsic::amdgcn_ds_bpermute,
            {b.CreateShl(b.CreateXor(Lane(b), bit), 2), word});
    }
  }

  Value* Multiply(Builder& b, const tpk::MatrixInstruction& instruction,
                  Value* lhs, Value* rhs, Value* sums) const override {
    const intrinsic::ID id =
        intrinsic::lookupIntrinsicID(instruction.intrinsic);
    return IsRdna() ? Wmma(b, id, lhs, rhs, sums) : Mfma(b, id, lhs, rhs, sums);
  }

  void Optimize(llvm::Function& kernel,
                llvm::TargetMachine& machine) const override {
    KeepReadsInMainLoops(kernel);
    lowering::CleanUp(*kernel.getParent(), machine);
    KeepFloatsExact(*kernel.getParent());
    OrderMatrixKernel(kernel);
    WaitBeforeBarriers(kernel);
  }

 private:
  bool IsRdna() const { return target_.subgroup_size == 32; }

  // The fence asks for this wait too, but LLVM drops that where only a loop's
  // back edge brings accesses that are still in flight.
  void WaitBeforeBarriers(llvm::Function& kernel) const {
    const uint32_t only_shared_memory = IsRdna() ? 0xfc07 : 0xc07f;
    for (llvm::Instruction& instruction : llvm::instructions(kernel)) {
      auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
      if (!call || call->getIntrinsicID() != intrinsic::amdgcn_s_barrier)
        continue;
      Builder b(call);
      b.CreateIntrinsic(intrinsic::amdgcn_s_waitcnt,
                        {b.getInt32(only_shared_memory)});
    }
  }

  // The descriptor through which buffer instructions reach `pointer`.
  Value* Resource(Builder& b, Value* pointer) const {
    return b.CreateIntrinsic(
        intrinsic::amdgcn_make_buffer_rsrc,
        {b.getPtrTy(kResourceAddressSpace), pointer->getType()},
        {pointer, /*stride*/ b.getInt16(0),
         b.getInt32(target_.max_buffer_bytes),
         b.getInt32(kRawBuffer | (IsRdna() ? kRawRangeCheck : 0))});
  }

  static Value* Lane(Builder& b) {
    Value* all = b.getInt32(~0U);
    Value* low =
        b.CreateIntrinsic(intrinsic::amdgcn_mbcnt_lo, {all, b.getInt32(0)});
    return b.CreateIntrinsic(intrinsic::amdgcn_mbcnt_hi, {all, low});
  }

  static Value* Dpp(Builder& b, Value* word, int control) {
    Value* all = b.getInt32(0xf);
    return b.CreateIntrinsic(
        intrinsic::amdgcn_update_dpp, {word->getType()},
        {llvm::PoisonValue::get(word->getType()), word, b.getInt32(control),
         /*rows*/ all, /*banks*/ all, /*bound_ctrl*/ b.getTrue()});
  }

  static Value* Mfma(Builder& b, intrinsic::ID id, Value* lhs, Value* rhs,
                     Value* sums) {
    llvm::Type* input = intrinsic::getType(b.getContext(), id)->getParamType(0);
    Value* no_modifier = b.getInt32(0);
    return b.CreateIntrinsic(
        id, {b.CreateBitCast(lhs, input), b.CreateBitCast(rhs, input), sums,
             no_modifier, no_modifier, no_modifier});
  }

  static Value* Wmma(Builder& b, intrinsic::ID id, Value* lhs, Value* rhs,
                     Value* sums) {
    llvm::Type* input = lhs->getType();
    if (input->isIntOrIntVectorTy()) {
      input = AsWords(b, input);
      Value* is_signed = b.getTrue();
      return b.CreateIntrinsic(
          id, {sums->getType(), input},
          {is_signed, b.CreateBitCast(lhs, input), is_signed,
           b.CreateBitCast(rhs, input), sums, /*clamp*/ b.getFalse()});
    }
    if (input->getScalarType()->isBFloatTy()) {
      input = input->getWithNewType(b.getInt16Ty());
    }
    return b.CreateIntrinsic(
        id, {sums->getType(), input},
        {b.CreateBitCast(lhs, input), b.CreateBitCast(rhs, input), sums});
  }

  const tpk::Target& target_;
};

}  // namespace

std::unique_ptr<lowering::Family> MakeFamily(const tpk::Target& target) {
  return std::make_unique<AmdFamily>(target);
}

}  // namespace tileproof::amdgpu
