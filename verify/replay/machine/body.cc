#include "verify/replay/machine/body.h"

#include "absl/strings/str_cat.h"
#include "llvm/ADT/STLExtras.h"

namespace tileproof::replay {

Frame::Frame(Machine& machine, const Body& body,
             llvm::ArrayRef<Register> captured)
    : machine(machine),
      body_(body),
      registers_(body.initial.begin(), body.initial.end()) {
  for (auto [capture, value] : llvm::zip(body.captures, captured)) {
    registers_[capture.inner] = value;
  }
  machine.Spend(4);
}

Registers Frame::Get(llvm::ArrayRef<Slot> slots) const {
  Registers values;
  for (Slot slot : slots) values.push_back(registers_[slot]);
  return values;
}

void Frame::Set(llvm::ArrayRef<Slot> slots, llvm::ArrayRef<Register> values) {
  for (auto [slot, value] : llvm::zip(slots, values)) registers_[slot] = value;
}

Registers Frame::Capture(const Body& inner) const {
  Registers values;
  values.reserve(inner.captures.size());
  for (const Body::Capture& capture : inner.captures) {
    values.push_back(registers_[capture.outer]);
  }
  return values;
}

void Frame::RejectUnknown(Scalar value) {
  if (value.poison()) {
    Undefined("an address, a size or a branch depends on poison");
  } else {
    GiveUp("it depends on a value that is not specified");
  }
}

Indices Frame::IndexList(llvm::ArrayRef<Slot> slots) {
  Indices values;
  for (Slot slot : slots) values.push_back(Index(slot));
  return values;
}

int64_t Frame::Pinned(Slot slot) {
  const int64_t value = Index(slot);
  machine.Pin(value);
  return value;
}

Indices Frame::Sizes(llvm::ArrayRef<Slot> slots) {
  Indices sizes = IndexList(slots);
  machine.Pin(sizes);
  for (auto [d, size] : llvm::enumerate(sizes)) {
    if (size >= 0) continue;
    machine.Undefined(
        op, absl::StrCat("dimension ", d, " has the negative size ", size),
        Shortfall{size, 1});
  }
  if (!RequireAddressable(sizes)) sizes.assign(sizes.size(), 0);
  return sizes;
}

bool Frame::RequireAddressable(IndexSpan sizes) {
  if (!IsAddressable(sizes)) GiveUp("its sizes are too large");
  return !machine.stopped();
}

bool Frame::RequireInBounds(int64_t first, int64_t last, int64_t size,
                            int dimension, int check) {
  if (first >= 0 && last < size) return true;
  const std::string subject =
      first == last ? absl::StrCat("index ", first, " lies")
                    : absl::StrCat("indices ", first, " to ", last, " reach");
  machine.Undefined(op,
                    absl::StrCat(subject, " outside dimension ", dimension,
                                 ", of size ", size),
                    first < 0
                        ? Shortfall{first, 0, false, check + dimension}
                        : Shortfall{size - 1, last, false, check + dimension});
  return false;
}

bool Frame::RequireSize(int64_t have, int64_t want, std::string_view of,
                        int dimension, int check) {
  if (have == want) return true;
  machine.Undefined(op,
                    absl::StrCat("dimension ", dimension, " of ", of,
                                 " has size ", have, " but must have ", want),
                    Shortfall{have, want, true, check + dimension});
  return false;
}

bool Frame::RequireSizes(IndexSpan have, IndexSpan want, std::string_view of) {
  for (int d = 0; d < std::ssize(have); ++d) {
    if (!mlir::ShapedType::isDynamic(want[d]) &&
        !RequireSize(have[d], want[d], of, d)) {
      return false;
    }
  }
  return true;
}

std::optional<int64_t> Frame::Address(const Layout& layout, IndexSpan index) {
  if (machine.stopped()) return std::nullopt;
  for (int d = 0; d < layout.rank(); ++d) {
    if (!RequireInBounds(index[d], index[d], layout.sizes[d], d)) {
      return std::nullopt;
    }
  }
  return layout.Address(index);
}

Closure::Closure(const Body& body, Registers captured)
    : body_(body), captured_(std::move(captured)) {
  for (auto [capture, value] : llvm::zip(body.captures, captured_)) {
    if (!capture.is_memref()) continue;
    Buffer* buffer = value.shaped->buffer;
    if (llvm::is_contained(llvm::make_first_range(memory_), buffer)) continue;
    buffer->state.stores = nullptr;
    memory_.emplace_back(buffer, buffer->state);
  }
}

Closure::Resumption::Resumption(Machine& machine, const Closure& closure)
    : machine_(machine),
      mode_(std::exchange(machine.mode, {.deferred = true})),
      iteration_(std::exchange(machine.iteration, {})),
      memory_(closure.memory_) {
  for (auto& [buffer, state] : memory_) std::swap(buffer->state, state);
}

Closure::Resumption::~Resumption() {
  for (auto& [buffer, state] : memory_) buffer->state = state;
  machine_.iteration = std::move(iteration_);
  machine_.mode = mode_;
}

}  // namespace tileproof::replay
