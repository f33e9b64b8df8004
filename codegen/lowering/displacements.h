// Finds the offsets into shared memory that can use one register.

#ifndef TILEPROOF_CODEGEN_LOWERING_DISPLACEMENTS_H_
#define TILEPROOF_CODEGEN_LOWERING_DISPLACEMENTS_H_

#include <cstdint>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Value.h"

namespace tileproof::lowering {

struct Displaced {
  llvm::Value* offset;
  uint32_t displacement;
};

// Writes each of `offsets` as the least of them that, in every thread, differs
// from it by the same amount, plus that amount. LLVM does not see this through
// a swizzle's xor, so it is found by computing every thread's offsets from its
// `thread_number`. An offset that depends on anything else stays as it is.
std::vector<Displaced> FindDisplacements(llvm::ArrayRef<llvm::Value*> offsets,
                                         llvm::Value* thread_number,
                                         int64_t threads);

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_DISPLACEMENTS_H_
