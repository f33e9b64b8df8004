#include "codegen/amdgpu/interleave.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

namespace tileproof::amdgpu {
namespace {

using ::llvm::Instruction;

// The matrix instructions that cover the latency of a read of shared memory.
constexpr double kReadLatency = 8;
// Accesses keep to this share of the loop, and come as late as they can, as a
// fragment takes registers from when it is read.
constexpr double kShareOfLoop = 0.65;
// A barrier waits for the access before it, so it stays this many gaps away.
constexpr double kBarrierGaps = 3;
constexpr size_t kStoresAtOnce = 4;
constexpr int kNoAccess = std::numeric_limits<int>::min();

bool Calls(const Instruction& instruction, llvm::StringRef prefix) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return call && call->getCalledFunction()->getName().starts_with(prefix);
}

bool IsMatrix(const Instruction& instruction) {
  return Calls(instruction, "llvm.amdgcn.mfma") ||
         Calls(instruction, "llvm.amdgcn.wmma");
}

bool IsBufferLoad(const Instruction& instruction) {
  return Calls(instruction, "llvm.amdgcn.raw.ptr.buffer.load");
}

bool IsBufferStore(const Instruction& instruction) {
  return Calls(instruction, "llvm.amdgcn.raw.ptr.buffer.store");
}

bool IsMainLoop(const llvm::BasicBlock& block) {
  return llvm::is_contained(llvm::successors(&block), &block) &&
         llvm::any_of(block, IsMatrix);
}

// LLVM moves nothing across it.
void EndRegion(llvm::BasicBlock& block) {
  llvm::IRBuilder<> b(block.getTerminator());
  b.CreateIntrinsic(llvm::Intrinsic::amdgcn_sched_barrier, {b.getInt32(0)});
}

bool IsOrdered(const Instruction& instruction) {
  return instruction.mayReadOrWriteMemory() || instruction.mayHaveSideEffects();
}

// Lays out anew the instructions of a block from `first` on.
class Placer {
 public:
  explicit Placer(Instruction& first)
      : end_(first.getParent()->getTerminator()) {
    for (Instruction* next = &first; next != end_; next = next->getNextNode()) {
      all_.push_back(next);
    }
    waiting_.insert_range(all_);
  }

  // Puts `value` next, after whatever it needs that has no place yet.
  void Place(llvm::Value* value) {
    auto* instruction = llvm::dyn_cast<Instruction>(value);
    if (!waiting_.erase(instruction)) return;
    for (llvm::Value* operand : instruction->operands()) Place(operand);
    instruction->moveBefore(end_->getIterator());
  }

  // The same for only the loads among those.
  void PlaceLoadsOf(llvm::Value* value) {
    auto* instruction = llvm::dyn_cast<Instruction>(value);
    if (!waiting_.contains(instruction) ||
        !searched_.insert(instruction).second)
      return;
    if (IsBufferLoad(*instruction)) return Place(instruction);
    for (llvm::Value* operand : instruction->operands()) PlaceLoadsOf(operand);
  }

  void PlaceTheRest() {
    for (Instruction* instruction : all_) Place(instruction);
  }

 private:
  Instruction* end_;
  std::vector<Instruction*> all_;
  llvm::DenseSet<Instruction*> waiting_;
  llvm::DenseSet<Instruction*> searched_;
};

class Interleaver {
 public:
  explicit Interleaver(llvm::BasicBlock& loop) : loop_(loop) {
    for (Instruction& instruction : loop) {
      if (IsMatrix(instruction)) {
        products_.push_back(&instruction);
      } else if (IsOrdered(instruction)) {
        needs_[&instruction] = static_cast<int>(accesses_.size());
        accesses_.push_back(&instruction);
      }
    }
  }

  void Run() {
    FindNeeds();
    std::ranges::stable_sort(
        products_, {}, [&](Instruction* product) { return needs_[product]; });
    const std::vector<double> slots = Slots();
    size_t next = 0;
    for (size_t i = 0; i <= products_.size(); ++i) {
      const size_t first = next;
      while (next < slots.size() && slots[next] < static_cast<double>(i + 1)) {
        placer_.Place(accesses_[next++]);
      }
      if (next > first) EndRegion(loop_);
      if (i == products_.size()) break;
      placer_.Place(products_[i]);
      EndRegion(loop_);
    }
    placer_.PlaceTheRest();
  }

 private:
  int NeedOf(llvm::Value* value) const {
    return needs_.lookup_or(value, kNoAccess);
  }

  // Those of the iteration before count from minus the number of accesses.
  void FindNeeds() {
    for (llvm::PHINode& phi : loop_.phis()) {
      llvm::Value* next = phi.getIncomingValueForBlock(&loop_);
      while (auto* cast = llvm::dyn_cast<llvm::CastInst>(next))
        next = cast->getOperand(0);
      const int need =
          llvm::isa<llvm::PHINode>(next) ? kNoAccess : NeedOf(next);
      if (need >= 0) needs_[&phi] = need - static_cast<int>(accesses_.size());
    }
    for (Instruction& instruction : loop_) {
      if (llvm::isa<llvm::PHINode>(instruction) ||
          needs_.contains(&instruction))
        continue;
      int need = kNoAccess;
      for (llvm::Value* operand : instruction.operands()) {
        need = std::max(need, NeedOf(operand));
      }
      needs_[&instruction] = need;
    }
  }

  double GapsBefore(size_t access) const {
    if (llvm::isa<llvm::FenceInst>(accesses_[access])) {
      return llvm::cast<llvm::FenceInst>(accesses_[access])->getOrdering() ==
                     llvm::AtomicOrdering::Release
                 ? kBarrierGaps
                 : 0;
    }
    return llvm::isa<llvm::FenceInst>(accesses_[access - 1]) ? 0 : 1;
  }

  // For each access, how many matrix instructions go before it.
  std::vector<double> Slots() const {
    const auto count = static_cast<double>(products_.size());
    std::vector<double> slots(accesses_.size(), count);
    for (auto [i, product] : llvm::enumerate(products_)) {
      const int need = NeedOf(product);
      if (need == kNoAccess) continue;
      const double used = static_cast<double>(i) + (need < 0 ? count : 0);
      double& slot = slots[need < 0 ? need + accesses_.size() : need];
      slot = std::min(slot, used - kReadLatency);
    }
    double gaps = 1;
    for (size_t i = 1; i < slots.size(); ++i) gaps += GapsBefore(i);
    for (size_t i = slots.size(); i-- > 1;) {
      slots[i - 1] = std::min(
          slots[i - 1], slots[i] - GapsBefore(i) * kShareOfLoop * count / gaps);
    }
    return slots;
  }

  llvm::BasicBlock& loop_;
  std::vector<Instruction*> products_;
  std::vector<Instruction*> accesses_;  // Barriers included.
  // The number of the last access that a value waits for.
  llvm::DenseMap<llvm::Value*, int> needs_;
  Placer placer_{*loop_.getFirstNonPHIIt()};
};

// The kernel's argument that an access goes through. Null if it is no access.
const llvm::Value* BufferOf(const Instruction& access) {
  for (const llvm::Value* operand : access.operands()) {
    if (operand->getType()->isPointerTy() &&
        !llvm::isa<llvm::Function, llvm::InlineAsm>(operand)) {
      return llvm::getUnderlyingObject(operand, /*MaxLookup=*/0);
    }
  }
  return nullptr;
}

// The sums fill half the registers, so the rest of the work goes a few stores
// at a time. Only loads of buffers that are never written move down with it.
void OrderEpilogue(llvm::BasicBlock& block,
                   const llvm::DenseSet<const llvm::Value*>& written) {
  auto stays = [&](const Instruction& instruction) {
    const llvm::Value* buffer = BufferOf(instruction);
    const bool is_read_only = llvm::isa_and_present<llvm::Argument>(buffer) &&
                              !written.contains(buffer);
    return IsOrdered(instruction) && !IsBufferStore(instruction) &&
           !(IsBufferLoad(instruction) && is_read_only);
  };
  Instruction* first = &*block.getFirstNonPHIIt();
  std::vector<Instruction*> stores;
  for (Instruction& instruction : block) {
    if (IsBufferStore(instruction)) stores.push_back(&instruction);
    if (!stays(instruction)) continue;
    first = instruction.getNextNode();
    stores.clear();
  }
  if (stores.empty()) return;
  Placer placer(*first);
  for (llvm::ArrayRef<Instruction*> rest = stores; !rest.empty();) {
    for (Instruction* store : rest.take_front(2 * kStoresAtOnce))
      placer.PlaceLoadsOf(store);
    const size_t count = std::min(kStoresAtOnce, rest.size());
    for (Instruction* store : rest.take_front(count)) placer.Place(store);
    rest = rest.drop_front(count);
    EndRegion(block);
  }
  placer.PlaceTheRest();
}

}  // namespace

void KeepReadsInMainLoops(llvm::Function& kernel) {
  for (llvm::BasicBlock& block : kernel) {
    if (!IsMainLoop(block)) continue;
    llvm::IRBuilder<>(block.getTerminator())
        .CreateFence(llvm::AtomicOrdering::SequentiallyConsistent,
                     llvm::SyncScope::SingleThread);
  }
}

void OrderMatrixKernel(llvm::Function& kernel) {
  if (llvm::none_of(llvm::instructions(kernel), IsMatrix)) return;
  llvm::DenseSet<const llvm::Value*> written;
  for (Instruction& instruction :
       llvm::make_early_inc_range(llvm::instructions(kernel))) {
    auto* fence = llvm::dyn_cast<llvm::FenceInst>(&instruction);
    if (fence && fence->getSyncScopeID() == llvm::SyncScope::SingleThread) {
      instruction.eraseFromParent();
    } else if (IsBufferStore(instruction) ||
               llvm::isa<llvm::StoreInst>(instruction)) {
      written.insert(BufferOf(instruction));
    }
  }
  for (llvm::BasicBlock& block : kernel) {
    if (IsMainLoop(block) && llvm::none_of(block, IsBufferStore)) {
      Interleaver(block).Run();
    } else {
      OrderEpilogue(block, written);
    }
  }
}

}  // namespace tileproof::amdgpu
