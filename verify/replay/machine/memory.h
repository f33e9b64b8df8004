// Accesses to memrefs. Each is checked, and logged for the loops around it.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_MEMORY_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_MEMORY_H_

#include <cstdint>

#include "verify/replay/machine/machine.h"
#include "verify/replay/machine/values.h"

namespace tileproof::replay {

// A memref of a new buffer that holds `contents`.
const Shaped* Allocate(Machine& machine, const Layout& layout,
                       Contents* contents, Buffer::Owner owner);

// The contents of a buffer that holds the elements of `tensor` in `layout`.
Contents* LayOut(Machine& machine, mlir::Operation* op, const Layout& layout,
                 const Shaped& tensor);

void Free(Machine& machine, mlir::Operation* op, const Shaped& memref);

// Checks and logs an access to `region` of the buffer. False if it stopped.
bool Touch(Machine& machine, mlir::Operation* op, Buffer& buffer,
           const Layout& region, Footprint::Kind kind);

// A tensor of the elements that `shaped` has now. The caller touches them.
const Shaped* Snapshot(Machine& machine, const Shaped& shaped);

// All of a memref or tensor, as a tensor.
const Shaped* ReadAll(Machine& machine, mlir::Operation* op,
                      const Shaped& shaped);
void WriteRegion(Machine& machine, mlir::Operation* op, Buffer& buffer,
                 const Layout& region, const Shaped& tensor);

// One element of a memref or tensor. In a survey it is open.
Scalar Load(Machine& machine, mlir::Operation* op, const Shaped& shaped,
            int64_t address, Footprint::Kind kind = Footprint::Kind::kRead);
void Store(Machine& machine, mlir::Operation* op, const Shaped& memref,
           int64_t address, Scalar value,
           Footprint::Kind kind = Footprint::Kind::kWrite);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_MEMORY_H_
