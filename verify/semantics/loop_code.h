// The code that a loop repeats, and the memory that it may write.

#ifndef TILEPROOF_VERIFY_SEMANTICS_LOOP_CODE_H_
#define TILEPROOF_VERIFY_SEMANTICS_LOOP_CODE_H_

#include <cstddef>
#include <vector>

#include "mlir/IR/Operation.h"
#include "verify/semantics/executor.h"

namespace tileproof::prover {

class LoopCode {
 public:
  // The op itself, with its regions.
  explicit LoopCode(mlir::Operation* op);
  // Some blocks of one region.
  explicit LoopCode(llvm::ArrayRef<mlir::Block*> blocks);

  bool Defines(mlir::Value value) const;

  // Carrying no other buffers keeps what the loop reads from them, such as a
  // gather's indices, clear of its state.
  std::vector<size_t> WrittenBuffers(Executor& executor) const;

 private:
  mlir::Value RootOf(mlir::Value view) const;

  std::vector<mlir::Operation*> ops_;
  std::vector<mlir::Block*> blocks_;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_LOOP_CODE_H_
