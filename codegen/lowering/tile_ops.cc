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
    for (const tpk::RegisterList& issue : IssuesOf(access_, thread_.target)) {
      Registers& values = made[{offsets_[issue[0]], mask_[issue[0]]}];
      if (values.empty()) {
        values = thread_.Unpack(Issue(issue, mask_[issue[0]], nullptr));
        for (llvm::Value*& value : values) {
          if (in_memory_ != element_) value = b_.CreateIsNotNull(value);
        }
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
    for (const tpk::RegisterList& issue : IssuesOf(access_, thread_.target)) {
      if (IsLaterCopy(tile, positions[issue[0]])) continue;
      llvm::Value* mask = mask_[issue[0]];
      if (first) mask = mask ? b_.CreateAnd(mask, first) : first;
      Issue(issue, mask, thread_.Pack(Gather(data, issue)));
    }
  }

 private:
  llvm::Value* Issue(const tpk::RegisterList& issue, llvm::Value* mask,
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
    if (is_global_) return thread_.family.TransferGlobal(b_, transfer);
    // What comes last, if it is a constant, goes into the instruction.
    const auto [offset, displacement] = displaced_.at(issue[0]);
    for (llvm::Value* step : {transfer.base, offset}) {
      transfer.buffer = b_.CreateGEP(in_memory_, transfer.buffer, step);
    }
    transfer.offset = b_.getInt32(0);
    transfer.base = b_.getInt32(displacement);
    return TransferByPointer(b_, transfer);
  }

  // By the first register of each instruction.
  std::map<int, Displaced> DisplacedOffsets() {
    tpk::RegisterList firsts;
    for (const tpk::RegisterList& issue : IssuesOf(access_, thread_.target)) {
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
  bool is_global_;
  llvm::Type* element_;
  llvm::Type* in_memory_;
  Registers offsets_;
  Registers mask_;
  const std::map<int, Displaced> displaced_ =
      is_global_ ? std::map<int, Displaced>() : DisplacedOffsets();
};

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

void LowerAccess(Thread& thread, tpk::AccessOpInterface access) {
  AccessLowering lowering(thread, access);
  if (access->getNumResults() == 0) {
    lowering.Store(thread.Of(access->getOperand(0)));
  } else {
    thread.values[access->getResult(0)] = lowering.Load();
  }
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
    sum = thread.family.Multiply(thread.builder, *instruction, left,
                                 pack(rhs, issue.rhs), sum);
  }
  for (const auto& [list, sum] : sums)
    Scatter(thread.Unpack(sum), list, result);
  thread.values[mma] = result;
  return absl::OkStatus();
}

}  // namespace tileproof::lowering
