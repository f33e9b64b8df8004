#include "codegen/lowering/tile_ops.h"

#include <cstdint>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "codegen/lowering/displacements.h"
#include "codegen/lowering/elementwise.h"
#include "codegen/op_error.h"
#include "ir/kernel/issues.h"

namespace tileproof::lowering {
namespace {

using tpk::Layout;

// Whether a step along `dim` leads to the same elements of `tile`.
bool Copies(mlir::RankedTensorType tile, int dim) {
  return dim == Layout::kCopy || tile.getDimSize(dim) == 1;
}

bool IsLaterCopy(mlir::RankedTensorType tile, const tpk::Coordinates& at) {
  return llvm::any_of(llvm::seq<int>(tile.getRank()), [&](int dim) {
    return at[dim] > 0 && Copies(tile, dim);
  });
}

// Whether no earlier thread holds the same elements. Null if none ever does.
llvm::Value* HoldsFirstCopies(Thread& thread, mlir::RankedTensorType tile) {
  const Layout layout = tpk::LayoutOf(tile).getValue();
  if (llvm::none_of(layout.factors(), [&](const Layout::Factor& factor) {
        return factor.level != tpk::Level::kRegister &&
               Copies(tile, factor.dim);
      })) {
    return nullptr;
  }
  Builder& b = thread.builder;
  llvm::Value* copy = b.getInt32(0);
  thread.ForEachDigit(layout, [&](Layout::Digit digit, llvm::Value* value) {
    if (Copies(tile, digit.dim)) copy = b.CreateOr(copy, value);
  });
  return b.CreateIsNull(copy);
}

class AccessLowering {
 public:
  AccessLowering(Thread& thread, tpk::AccessOpInterface access)
      : thread_(thread),
        access_(access),
        issues_(IssuesOf(access, thread.target)),
        is_global_(llvm::isa<tpk::BufferLoadOp, tpk::BufferStoreOp>(access)),
        element_(thread.ElementType(access.getBuffer().getType())),
        in_memory_(element_->isIntegerTy(1) ? b_.getInt8Ty() : element_),
        offsets_(thread.Of(access.getOffsets())),
        mask_(access.getMask() ? thread.Of(access.getMask())
                               : Registers(offsets_.size())) {}

  Registers Load() {
    Registers loaded(offsets_.size());
    // Broadcast tiles repeat their registers.
    std::map<std::pair<llvm::Value*, llvm::Value*>, Registers> made;
    for (const tpk::RegisterList& issue : issues_) {
      Registers& values = made[{offsets_[issue[0]], mask_[issue[0]]}];
      if (values.empty()) {
        values = Unpack(Issue(issue, mask_[issue[0]], nullptr));
      }
      Scatter(values, issue, loaded);
    }
    auto load = llvm::dyn_cast<tpk::BufferLoadOp>(*access_);
    if (load && load.getOther())
      ApplyOther(thread_.Of(load.getOther()), loaded);
    return loaded;
  }

  void Store(Registers data) {
    const mlir::RankedTensorType tile = access_.getOffsets().getType();
    const auto positions = tpk::RegisterPositions(access_.getOffsets());
    // In shared memory the copies may all store, which spares a branch.
    llvm::Value* first = is_global_ ? HoldsFirstCopies(thread_, tile) : nullptr;
    for (llvm::Value*& value : data) value = b_.CreateZExt(value, in_memory_);
    for (const tpk::RegisterList& issue : issues_) {
      if (IsLaterCopy(tile, positions[issue[0]])) continue;
      llvm::Value* mask = mask_[issue[0]];
      if (first) mask = mask ? b_.CreateAnd(mask, first) : first;
      Issue(issue, mask, thread_.Pack(Gather(data, issue)));
    }
  }

  void CopyFrom(tpk::BufferLoadOp load) {
    AccessLowering source(thread_, load);
    for (const tpk::RegisterList& issue : issues_) {
      thread_.family.staging()->Copy(
          b_, source.Describe(issue, source.mask_[issue[0]], nullptr),
          SharedAddress(issue));
    }
  }

  Registers LoadMatrices(const tpk::MatrixLoads& loads, size_t registers) {
    Registers loaded(registers);
    const unsigned per_word = 32 / in_memory_->getScalarSizeInBits();
    for (auto [issue, result] : llvm::zip_equal(issues_, loads.results)) {
      Registers values;
      for (llvm::Value* word : thread_.family.staging()->LoadMatrices(
               b_, SharedAddress(issue),
               static_cast<int>(result.size() / per_word), loads.transposes)) {
        values.append(Unpack(b_.CreateBitCast(
            word, llvm::FixedVectorType::get(in_memory_, per_word))));
      }
      Scatter(values, result, loaded);
    }
    return loaded;
  }

 private:
  Registers Unpack(llvm::Value* in_memory) {
    Registers values = thread_.Unpack(in_memory);
    for (llvm::Value*& value : values) {
      if (in_memory_ != element_) value = b_.CreateIsNotNull(value);
    }
    return values;
  }

  llvm::Value* SharedAddress(const tpk::RegisterList& issue) {
    return AddressOf(b_, Describe(issue, nullptr, nullptr));
  }

  llvm::Value* Issue(const tpk::RegisterList& issue, llvm::Value* mask,
                     llvm::Value* data) {
    const Transfer transfer = Describe(issue, mask, data);
    return is_global_ ? thread_.family.TransferGlobal(b_, transfer)
                      : TransferByPointer(b_, transfer);
  }

  Transfer Describe(const tpk::RegisterList& issue, llvm::Value* mask,
                    llvm::Value* data) {
    Transfer transfer = {
        .buffer = thread_.Scalar(access_.getBuffer()),
        .base = access_.getBase() ? thread_.Scalar(access_.getBase())
                                  : b_.getInt32(0),
        .offset = offsets_[issue[0]],
        .mask = mask,
        .type = issue.size() > 1
                    ? llvm::FixedVectorType::get(in_memory_, issue.size())
                    : in_memory_,
        .data = data};
    if (is_global_) return transfer;
    // What comes last, if it is a constant, goes into the instruction.
    const auto [offset, displacement] = displaced_.at(issue[0]);
    for (llvm::Value* step : {transfer.base, offset}) {
      transfer.buffer = b_.CreateGEP(in_memory_, transfer.buffer, step);
    }
    transfer.offset = b_.getInt32(0);
    transfer.base = b_.getInt32(displacement);
    return transfer;
  }

  // By the first register of each instruction.
  std::map<int, Displaced> DisplacedOffsets() {
    tpk::RegisterList firsts;
    for (const tpk::RegisterList& issue : issues_) {
      firsts.push_back(issue[0]);
    }
    const Layout layout =
        tpk::LayoutOf(access_.getOffsets().getType()).getValue();
    const int64_t threads =
        layout.Count(tpk::Level::kLane) * layout.Count(tpk::Level::kSubgroup);
    const std::vector<Displaced> found =
        FindDisplacements(Gather(offsets_, firsts), thread_.number, threads);
    std::map<int, Displaced> displaced;
    for (auto [first, offset] : llvm::zip_equal(firsts, found))
      displaced[first] = offset;
    return displaced;
  }

  // Where the mask is false, the load has left zero.
  void ApplyOther(const Registers& others, Registers& loaded) {
    for (auto [value, mask, other] : llvm::zip_equal(loaded, mask_, others)) {
      if (other == llvm::Constant::getNullValue(element_)) continue;
      value = b_.CreateSelect(mask, value, other);
    }
  }

  Thread& thread_;
  Builder& b_ = thread_.builder;
  tpk::AccessOpInterface access_;
  std::vector<tpk::RegisterList> issues_;
  bool is_global_;
  llvm::Type* element_;
  llvm::Type* in_memory_;
  Registers offsets_;
  Registers mask_;
  const std::map<int, Displaced> displaced_ =
      is_global_ ? std::map<int, Displaced>() : DisplacedOffsets();
};

void LowerSharedStore(Thread& thread, tpk::SharedStoreOp store) {
  AccessLowering lowering(thread, store);
  if (tpk::BufferLoadOp load = CopiedLoad(store, thread.target)) {
    lowering.CopyFrom(load);
  } else {
    lowering.Store(thread.Of(store.getValue()));
  }
  // A barrier counts stores, and the hardware groups.
  const StagingInstructions* staging = thread.family.staging();
  if (store.getAsync() && staging) staging->EndGroup(thread.builder);
}

absl::Status LowerMatrixLoads(Thread& thread, tpk::SharedLoadOp load) {
  const tpk::MatrixLoads loads = MatrixLoadsOf(load, thread.target);
  if (loads.results.empty()) {
    return OpError(load, absl::StrCat("has the layouts of no instruction of ",
                                      thread.target.name));
  }
  Registers loaded =
      AccessLowering(thread, load).LoadMatrices(loads, RegisterCount(load));
  thread.values[load] = std::move(loaded);
  return absl::OkStatus();
}

bool IsCopied(mlir::Operation* load, const tpk::Target& target) {
  return llvm::any_of(load->getUsers(), [&](mlir::Operation* user) {
    auto store = llvm::dyn_cast<tpk::SharedStoreOp>(user);
    return store && CopiedLoad(store, target) == load;
  });
}

llvm::Value* MultiplyByFma(Builder& b, llvm::Value* column, llvm::Value* factor,
                           llvm::Value* sums) {
  auto* type = llvm::cast<llvm::VectorType>(sums->getType());
  return b.CreateIntrinsic(
      llvm::Intrinsic::fma, {type},
      {column, b.CreateVectorSplat(type->getElementCount(), factor), sums});
}

// Family::Exchange, for a value of any width.
llvm::Value* Exchange(Thread& thread, llvm::Value* value, int bit) {
  Builder& b = thread.builder;
  const unsigned width = value->getType()->getScalarSizeInBits();
  if (width == 64) {
    Registers words = thread.Unpack(
        b.CreateBitCast(value, llvm::FixedVectorType::get(b.getInt32Ty(), 2)));
    for (llvm::Value*& word : words) word = Exchange(thread, word, bit);
    return b.CreateBitCast(thread.Pack(words), value->getType());
  }
  llvm::Value* bits = b.CreateBitCast(value, b.getIntNTy(width));
  llvm::Value* word =
      thread.family.Exchange(b, b.CreateZExt(bits, b.getInt32Ty()), bit);
  return b.CreateBitCast(b.CreateTrunc(word, bits->getType()),
                         value->getType());
}

llvm::Value* CombineInPairs(Builder& b, mlir::arith::AtomicRMWKind kind,
                            llvm::ArrayRef<llvm::Value*> values) {
  if (values.size() == 1) return values[0];
  const size_t half = values.size() / 2;
  llvm::Value* first = CombineInPairs(b, kind, values.take_front(half));
  return Combine(b, kind, first,
                 CombineInPairs(b, kind, values.drop_front(half)));
}

// Each kind commutes, so all lanes end with the same bits.
llvm::Value* CombineLanes(Thread& thread, tpk::ReduceOp reduce,
                          llvm::Value* value) {
  const Layout layout = tpk::LayoutOf(reduce.getType()).getValue();
  int bit = 1;
  for (const Layout::Digit& digit : layout.Digits(tpk::Level::kLane)) {
    for (int64_t left = digit.size; left > 1; left /= 2, bit *= 2) {
      if (std::cmp_not_equal(digit.dim, reduce.getDimension())) continue;
      value = Combine(thread.builder, reduce.getKind(), value,
                      Exchange(thread, value, bit));
    }
  }
  return value;
}

}  // namespace

absl::Status LowerAccess(Thread& thread, tpk::AccessOpInterface access) {
  if (auto load = llvm::dyn_cast<tpk::SharedLoadOp>(*access);
      load && load.crossesLanes()) {
    return LowerMatrixLoads(thread, load);
  }
  if (auto store = llvm::dyn_cast<tpk::SharedStoreOp>(*access)) {
    LowerSharedStore(thread, store);
  } else if (auto store = llvm::dyn_cast<tpk::BufferStoreOp>(*access)) {
    AccessLowering(thread, access).Store(thread.Of(store.getValue()));
  } else if (!IsCopied(access, thread.target)) {
    Registers loaded = AccessLowering(thread, access).Load();
    thread.values[access->getResult(0)] = std::move(loaded);
  }
  return absl::OkStatus();
}

void LowerBarrier(Thread& thread, tpk::BarrierOp barrier) {
  const StagingInstructions* staging = thread.family.staging();
  if (const std::optional<uint32_t> pending = barrier.getPending();
      pending && staging) {
    staging->Wait(thread.builder, static_cast<int>(*pending));
  }
  thread.family.Barrier(thread.builder);
}

void LowerReduce(Thread& thread, tpk::ReduceOp reduce) {
  const int dim = static_cast<int>(reduce.getDimension());
  const int64_t size = reduce.getSource().getType().getDimSize(dim);
  Registers registers = thread.Of(reduce.getSource());
  std::map<Registers, llvm::Value*> made;
  for (const auto& line : tpk::RegisterGroups(reduce, dim, size)) {
    if (size == 1) break;
    const Registers values = Gather(registers, line);
    llvm::Value*& total = made[values];
    if (total == nullptr) {
      total = CombineLanes(
          thread, reduce,
          CombineInPairs(thread.builder, reduce.getKind(), values));
    }
    Scatter(Registers(line.size(), total), line, registers);
  }
  thread.values[reduce] = registers;
}

absl::Status LowerMma(Thread& thread, tpk::MmaOp mma) {
  const tpk::MatrixInstruction* instruction = InstructionOf(mma, thread.target);
  const auto issues =
      instruction ? IssuesOf(mma, *instruction) : std::vector<tpk::MmaIssue>();
  if (issues.empty()) {
    return OpError(mma, absl::StrCat("has the type and layouts of no matrix "
                                     "instruction of ",
                                     thread.target.name));
  }
  std::map<Registers, llvm::Value*> packed;
  auto pack = [&](const Registers& registers, const tpk::RegisterList& list) {
    const Registers values = Gather(registers, list);
    llvm::Value*& vector = packed[values];
    return vector ? vector : vector = thread.Pack(values);
  };
  const Registers lhs = thread.Of(mma.getLhs());
  const Registers rhs = thread.Of(mma.getRhs());
  Registers result = thread.Of(mma.getAccumulator());
  std::map<tpk::RegisterList, llvm::Value*> sums;
  for (const tpk::MmaIssue& issue : issues) {
    llvm::Value*& sum = sums[issue.accumulator];
    if (sum == nullptr) sum = pack(result, issue.accumulator);
    llvm::Value* left = pack(lhs, issue.lhs);
    llvm::Value* right = pack(rhs, issue.rhs);
    sum = instruction->intrinsic == "llvm.fma"
              ? MultiplyByFma(thread.builder, left, right, sum)
              : thread.family.Multiply(thread.builder, *instruction, left,
                                       right, sum);
  }
  for (const auto& [list, sum] : sums)
    Scatter(thread.Unpack(sum), list, result);
  thread.values[mma] = result;
  return absl::OkStatus();
}

}  // namespace tileproof::lowering
