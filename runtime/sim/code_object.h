// Loads a linked code object (.hsaco), and decodes its kernels.

#ifndef TILEPROOF_RUNTIME_SIM_CODE_OBJECT_H_
#define TILEPROOF_RUNTIME_SIM_CODE_OBJECT_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/sim/kernel.h"

namespace tileproof::sim {

struct CodeObject {
  std::vector<uint8_t> image;  // Its segments, each at its address.
  std::vector<Kernel> kernels;
};

// HIP is given only a pointer, and takes the size from the ELF header. The span
// is empty if `start` points to no ELF file.
std::span<const uint8_t> ElfFileAt(const void* start);

// Fails with FailedPrecondition if the file is for another GPU, Unimplemented
// if it needs what is not modelled, and otherwise InvalidArgument.
absl::StatusOr<CodeObject> LoadCodeObject(std::span<const uint8_t> file,
                                          const Architecture& architecture);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_CODE_OBJECT_H_
