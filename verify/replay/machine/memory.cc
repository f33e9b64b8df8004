#include "verify/replay/machine/memory.h"

#include "absl/strings/str_cat.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "verify/replay/machine/tensors.h"

namespace tileproof::replay {
namespace {

using Kind = Footprint::Kind;

bool CheckAccess(Machine& machine, mlir::Operation* op, const Buffer& buffer,
                 int64_t lowest, int64_t highest, Kind kind) {
  if (buffer.state.freed) {
    machine.Undefined(op, "it uses a buffer that has been freed");
  } else if (lowest < 0 || highest >= buffer.size) {
    machine.Undefined(
        op, absl::StrCat("element ", lowest < 0 ? lowest : highest,
                         " lies outside an allocation of ", buffer.size));
  } else if (kind <= Kind::kAtomic &&
             buffer.owner == Buffer::Owner::kConstant) {
    machine.Undefined(op, "it writes to a read-only buffer");
  } else if (kind <= Kind::kAtomic && buffer.owner == Buffer::Owner::kAliased) {
    machine.GiveUp(op, "it writes to a buffer that has aliases");
  }
  return !machine.stopped();
}

// Whether it is what was allocated, perhaps under another type, or its base.
bool IsAllocation(const Shaped& memref) {
  namespace ops = mlir::memref;
  if (memref.op == nullptr) return true;
  if (auto base = mlir::dyn_cast<ops::ReinterpretCastOp>(memref.op)) {
    return base.getType().getRank() == 0 && base.getStaticOffsets()[0] == 0;
  }
  return mlir::isa<ops::CastOp, ops::MemorySpaceCastOp, ops::AssumeAlignmentOp>(
             memref.op) &&
         IsAllocation(*memref.parent);
}

bool TouchOne(Machine& machine, mlir::Operation* op, Buffer& buffer,
              int64_t address, Kind kind) {
  if (machine.Logs(kind)) {
    return Touch(machine, op, buffer, {address, {}, {}}, kind);
  }
  return CheckAccess(machine, op, buffer, address, address, kind);
}

}  // namespace

const Shaped* Allocate(Machine& machine, const Layout& layout,
                       Contents* contents, Buffer::Owner owner) {
  return machine.NewShaped(
      {layout, nullptr, machine.NewBuffer(layout, contents, owner)});
}

Contents* LayOut(Machine& machine, mlir::Operation* op, const Layout& layout,
                 const Shaped& tensor) {
  // A survey applies no writes, so the buffer must not pass for the tensor.
  if (machine.mode.surveying) return Uniform(machine, Scalar::Open());
  if (layout.offset == 0 && layout.IsContiguous()) {
    return Flatten(machine, tensor);
  }
  return Overwrite(machine, op, Uniform(machine, Scalar::Open()), layout,
                   tensor);
}

void Free(Machine& machine, mlir::Operation* op, const Shaped& memref) {
  Buffer& buffer = *memref.buffer;
  if (!IsAllocation(memref)) {
    return machine.Undefined(op,
                             "it frees a view, and not the allocation itself");
  }
  if (buffer.state.freed) {
    return machine.Undefined(op, "it frees a buffer twice");
  }
  if (buffer.owner == Buffer::Owner::kStack) {
    return machine.Undefined(op, "it frees a buffer on the stack");
  }
  // A loop that is surveyed or parallel may free only what an iteration made.
  const bool is_callers = buffer.owner == Buffer::Owner::kCaller;
  if ((buffer.owner != Buffer::Owner::kHeap && !is_callers) ||
      buffer.serial < machine.mode.first_local_serial) {
    return machine.GiveUp(op, "it frees a buffer that it may not own");
  }
  // The caller of a function that frees an argument finds nothing there.
  if (is_callers) buffer.state = {Uninitialized(machine, op)};
  buffer.state.freed = true;
}

bool Touch(Machine& machine, mlir::Operation* op, Buffer& buffer,
           const Layout& region, Kind kind) {
  if (region.empty()) return !machine.stopped();
  if (!CheckAccess(machine, op, buffer, region.Lowest(), region.Highest(),
                   kind)) {
    return false;
  }
  if (machine.Logs(kind)) {
    machine.footprints.push_back({region, kind, op, &buffer});
    return machine.Spend(10);
  }
  return true;
}

const Shaped* Snapshot(Machine& machine, const Shaped& shaped) {
  if (shaped.buffer == nullptr) return &shaped;
  BufferState& state = shaped.buffer->state;
  state.stores = nullptr;
  return machine.NewShaped(
      {shaped.layout, state.contents, nullptr, shaped.op, shaped.parent});
}

const Shaped* ReadAll(Machine& machine, mlir::Operation* op,
                      const Shaped& shaped) {
  if (shaped.buffer != nullptr) {
    Touch(machine, op, *shaped.buffer, shaped.layout, Kind::kRead);
  }
  return Snapshot(machine, shaped);
}

void WriteRegion(Machine& machine, mlir::Operation* op, Buffer& buffer,
                 const Layout& region, const Shaped& tensor) {
  if (!Touch(machine, op, buffer, region, Kind::kWrite)) return;
  Contents* contents =
      Overwrite(machine, op, buffer.state.contents, region, tensor);
  if (!machine.mode.surveying) buffer.state = {contents, nullptr};
}

Scalar Load(Machine& machine, mlir::Operation* op, const Shaped& shaped,
            int64_t address, Kind kind) {
  Buffer* buffer = shaped.buffer;
  if (buffer != nullptr) TouchOne(machine, op, *buffer, address, kind);
  if (machine.stopped() || machine.mode.surveying) return Scalar::Open();
  Contents* contents = buffer ? buffer->state.contents : shaped.contents;
  const Scalar value = contents->At(machine, address);
  if (!machine.traces()) return value;
  return machine.Passed(Origin::kMoved, op, TraceViews(machine, shaped, value));
}

void Store(Machine& machine, mlir::Operation* op, const Shaped& memref,
           int64_t address, Scalar value, Kind kind) {
  if (!TouchOne(machine, op, *memref.buffer, address, kind) ||
      machine.mode.surveying) {
    return;
  }
  BufferState& state = memref.buffer->state;
  if (state.stores == nullptr) {
    state.contents = state.stores = machine.New<Stores>(op, state.contents);
  }
  state.stores->Set(address, machine.Passed(Origin::kWritten, op, value));
  machine.Spend(2);
}

}  // namespace tileproof::replay
