#include "verify/replay/machine/machine.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "support/memory.h"
#include "support/stack.h"

namespace tileproof::replay {
namespace {

constexpr unsigned kStackBytes = 1 << 30;  // Reserved, and seldom touched.
constexpr unsigned kStackMargin = 16 << 20;
constexpr int64_t kWorkBetweenClockReads = 1 << 16;

}  // namespace

Machine::Machine(const MachineOptions& options)
    : options_(options), stack_limit_(StackEnd() + kStackMargin) {}

Buffer* Machine::NewBuffer(const Layout& layout, Contents* contents,
                           Buffer::Owner owner) {
  auto* buffer = New<Buffer>();
  buffer->state.contents = contents;
  buffer->layout = layout;
  buffer->size = layout.empty() ? 0 : layout.Highest() + 1;
  buffer->owner = owner;
  buffer->serial = next_serial_++;
  return buffer;
}

void Machine::Halt(Stop stop) {
  if (!stopped()) stop_ = std::move(stop);
}

void Machine::Undefined(mlir::Operation* op, std::string what,
                        std::optional<Shortfall> shortfall) {
  Halt({Stop::Kind::kUndefined, op, std::move(what), iteration, shortfall});
}

void Machine::GiveUp(mlir::Operation* op, std::string why) {
  Halt({Stop::Kind::kGaveUp, op, std::move(why)});
}

void Machine::Doubt(mlir::Operation* op, const char* why) {
  if (options_.strict) GiveUp(op, why);
}

bool Machine::Recover() {
  if (stopped() && stop_->kind == Stop::Kind::kGaveUp) stop_.reset();
  return !stopped();
}

void Machine::CheckLimits() {
  if (work_ >= options_.max_work || absl::Now() >= options_.deadline) {
    Halt({.kind = Stop::Kind::kOutOfWork, .what = "it takes too long"});
  } else if (IsOverMemoryLimit()) {
    Halt({.kind = Stop::Kind::kOutOfWork, .what = "it takes too much memory"});
  }
  next_check_ = std::min(work_ + kWorkBetweenClockReads, options_.max_work);
}

void RunOnDeepStack(llvm::function_ref<void()> function) {
  RunOnStack(kStackBytes, function);
}

}  // namespace tileproof::replay
