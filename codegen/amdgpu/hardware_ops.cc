#include "codegen/amdgpu/hardware_ops.h"

#include <array>
#include <cstdint>

#include "codegen/op_error.h"
#include "ir/kernel/access_width.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Support/DebugStringHelper.h"

namespace tileproof::amdgpu {
namespace {

constexpr unsigned kResourceAddressSpace = 8;
// A descriptor's last word, for a raw buffer: no swizzle, and a data format,
// which untyped accesses ignore unless it is 0.
constexpr uint32_t kResourceFlags = (7 << 12) | (4 << 15);
// Past the end of every buffer: a load gives zero, and a store is dropped. That
// holds whether or not the range check adds the scalar offset.
constexpr uint32_t kOutOfRange = uint32_t{1} << 31;

// One instruction of an access.
struct Transfer {
  llvm::Value* buffer;
  llvm::Value* base;    // May be null in shared memory.
  llvm::Value* offset;  // In elements, as is `base`.
  llvm::Value* mask;    // May be null.
  llvm::Type* type;     // An element, or a vector of them.
  llvm::Value* data;    // Null for a load.
};

// Buffer instructions move integers.
llvm::Type* AsWords(Thread& thread, llvm::Type* type) {
  const unsigned bits = type->getPrimitiveSizeInBits();
  if (bits <= 32) return thread.builder.getIntNTy(bits);
  return llvm::FixedVectorType::get(thread.builder.getInt32Ty(), bits / 32);
}

llvm::Value* TransferGlobal(Thread& thread, const Transfer& transfer) {
  auto& b = thread.builder;
  llvm::Value* bytes = b.getInt32(transfer.type->getScalarSizeInBits() / 8);
  llvm::Value* offset = b.CreateMul(transfer.offset, bytes);
  if (transfer.mask) {
    offset = b.CreateSelect(transfer.mask, offset, b.getInt32(kOutOfRange));
  }
  llvm::Value* base = b.CreateMul(transfer.base, bytes);
  llvm::Value* default_caching = b.getInt32(0);
  llvm::Type* words = AsWords(thread, transfer.type);
  if (transfer.data) {
    return b.CreateIntrinsic(llvm::Intrinsic::amdgcn_raw_ptr_buffer_store,
                             {words},
                             {b.CreateBitCast(transfer.data, words),
                              transfer.buffer, offset, base, default_caching});
  }
  return b.CreateBitCast(
      b.CreateIntrinsic(llvm::Intrinsic::amdgcn_raw_ptr_buffer_load, {words},
                        {transfer.buffer, offset, base, default_caching}),
      transfer.type);
}

llvm::Value* TransferShared(Thread& thread, const Transfer& transfer) {
  auto& b = thread.builder;
  llvm::Value* address = b.CreateGEP(transfer.type->getScalarType(),
                                     transfer.buffer, transfer.offset);
  if (transfer.base)
    address =
        b.CreateGEP(transfer.type->getScalarType(), address, transfer.base);
  const llvm::Align alignment(transfer.type->getPrimitiveSizeInBits() / 8);
  if (transfer.data) {
    return b.CreateAlignedStore(transfer.data, address, alignment);
  }
  return b.CreateAlignedLoad(transfer.type, address, alignment);
}

// Puts `other` where the mask is false. The hardware has left zero there.
void ApplyOther(Thread& thread, tpk::BufferLoadOp load, Registers& loaded) {
  if (!load.getOther()) return;
  for (auto [value, mask, other] : llvm::zip_equal(
           loaded, thread.Of(load.getMask()), thread.Of(load.getOther()))) {
    if (other == llvm::Constant::getNullValue(other->getType())) continue;
    value = thread.builder.CreateSelect(mask, value, other);
  }
}

bool HasLayoutsOf(const tpk::MatrixInstruction& instruction,
                  const tpk::Target& target, tpk::MmaOp mma) {
  auto layout_of = [](mlir::Value tile) {
    return tpk::LayoutOf(tile.getType()).getValue();
  };
  const tpk::MmaLayouts layouts = {layout_of(mma.getLhs()),
                                   layout_of(mma.getRhs()), layout_of(mma)};
  std::array<int64_t, 2> subgroups = {1, 1};
  for (auto digit : layouts.accumulator.Digits(tpk::Level::kSubgroup)) {
    if (digit.dim != tpk::Layout::kCopy) subgroups[digit.dim] *= digit.size;
  }
  return layouts == target.TileMma(instruction, subgroups,
                                   {mma.getType().getDimSize(0),
                                    mma.getType().getDimSize(1),
                                    mma.getLhs().getType().getDimSize(1)});
}

// An input of an mma: for each row of thread 0, its operands along K.
std::map<int64_t, Registers> Fragments(Thread& thread, mlir::Value tile,
                                       int64_t run, llvm::Type* type) {
  const Registers registers = thread.Of(tile);
  const std::vector<tpk::Coordinates> positions = RegisterPositions(tile);
  std::map<int64_t, Registers> rows;
  for (const auto& group : RegisterGroups(tile, 1, run)) {
    rows[positions[group[0]][0]].push_back(thread.builder.CreateBitCast(
        thread.Pack(Gather(registers, group)), type));
  }
  return rows;
}

}  // namespace

llvm::Value* MakeBufferResource(Thread& thread, llvm::Value* pointer) {
  auto& b = thread.builder;
  return b.CreateIntrinsic(
      llvm::Intrinsic::amdgcn_make_buffer_rsrc,
      {b.getPtrTy(kResourceAddressSpace), pointer->getType()},
      {pointer, /*stride*/ b.getInt16(0),
       b.getInt32(thread.target.max_buffer_bytes), b.getInt32(kResourceFlags)});
}

void LowerAccess(Thread& thread, tpk::AccessOpInterface access) {
  auto registers_of = [&](mlir::Value value) {
    return value ? thread.Of(value) : Registers();
  };
  const bool is_load = access->getNumResults() == 1;
  const Registers offsets = thread.Of(access.getOffsets());
  const Registers mask = registers_of(access.getMask());
  Registers data =
      is_load ? Registers(offsets.size()) : thread.Of(access->getOperand(0));
  const auto [dim, width] = WidthOf(access, thread.target.max_access_bytes);
  llvm::Type* element = thread.ElementType(access.getBuffer().getType());
  for (const auto& group : RegisterGroups(access.getOffsets(), dim, width)) {
    const Transfer transfer = {
        .buffer = thread.Scalar(access.getBuffer()),
        .base = access.getBase() ? thread.Scalar(access.getBase()) : nullptr,
        .offset = offsets[group[0]],
        .mask = mask.empty() ? nullptr : mask[group[0]],
        .type =
            width > 1 ? llvm::FixedVectorType::get(element, width) : element,
        .data = is_load ? nullptr : thread.Pack(Gather(data, group))};
    llvm::Value* moved = access.getBuffer().getType().getMemorySpace()
                             ? TransferShared(thread, transfer)
                             : TransferGlobal(thread, transfer);
    if (is_load) Scatter(thread.Unpack(moved), group, data);
  }
  if (auto load = llvm::dyn_cast<tpk::BufferLoadOp>(*access)) {
    ApplyOther(thread, load, data);
  }
  if (is_load) thread.values[access->getResult(0)] = data;
}

void LowerBarrier(Thread& thread) {
  auto& b = thread.builder;
  const auto workgroup = b.getContext().getOrInsertSyncScopeID("workgroup");
  b.CreateFence(llvm::AtomicOrdering::Release, workgroup);
  b.CreateIntrinsic(llvm::Intrinsic::amdgcn_s_barrier, {});
  b.CreateFence(llvm::AtomicOrdering::Acquire, workgroup);
}

absl::Status LowerMma(Thread& thread, tpk::MmaOp mma) {
  auto& b = thread.builder;
  const tpk::MatrixInstruction* instruction = thread.target.InstructionFor(
      mlir::debugString(mma.getLhs().getType().getElementType()));
  if (!instruction || !HasLayoutsOf(*instruction, thread.target, mma)) {
    return OpError(mma,
                   "does not have a matrix instruction's type and layouts");
  }
  llvm::Function* intrinsic = llvm::Intrinsic::getOrInsertDeclaration(
      b.GetInsertBlock()->getModule(),
      llvm::Intrinsic::lookupIntrinsicID(instruction->intrinsic));
  llvm::Type* input = intrinsic->getArg(0)->getType();
  const int64_t run = instruction->layouts.lhs.Run(1);
  const auto lhs = Fragments(thread, mma.getLhs(), run, input);
  const auto rhs = Fragments(thread, mma.getRhs(), run, input);

  Registers result = thread.Of(mma.getAccumulator());
  const std::vector<tpk::Coordinates> positions = RegisterPositions(mma);
  const auto groups =
      RegisterGroups(mma, 0, instruction->layouts.accumulator.Run(0));
  Registers sums = llvm::map_to_vector(groups, [&](const auto& group) {
    return thread.Pack(Gather(result, group));
  });
  llvm::Value* no_modifier = b.getInt32(0);
  for (size_t k = 0; k < lhs.at(0).size(); ++k) {
    for (auto [sum, group] : llvm::zip_equal(sums, groups)) {
      const tpk::Coordinates& at = positions[group[0]];
      sum = b.CreateCall(intrinsic, {lhs.at(at[0])[k], rhs.at(at[1])[k], sum,
                                     no_modifier, no_modifier, no_modifier});
    }
  }
  for (auto [sum, group] : llvm::zip_equal(sums, groups)) {
    Scatter(thread.Unpack(sum), group, result);
  }
  thread.values[mma] = result;
  return absl::OkStatus();
}

}  // namespace tileproof::amdgpu
