// Runs workgroups of a kernel on concrete numbers. It shares no code with the
// proofs, whose failures it confirms.

#ifndef TILEPROOF_VERIFY_REPLAY_KERNEL_WORKGROUP_H_
#define TILEPROOF_VERIFY_REPLAY_KERNEL_WORKGROUP_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/kernel/tpk_ops.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "verify/replay/kernel/memories.h"
#include "verify/replay/kernel/tiles.h"

namespace tileproof::replay {

// A scalar, or else a pointer to element `value.bits` of a buffer.
struct KernelArgument {
  Scalar value;
  GlobalBuffer* buffer = nullptr;
};

struct KernelLaunch {
  mlir::func::FuncOp kernel;
  std::vector<KernelArgument> arguments;
  int64_t number = 0;
  int64_t shared_bytes = int64_t{1} << 20;
  // Whether races and the reach of offsets are checked. Otherwise, where one
  // store gives an element two values, it is poison.
  bool is_strict = true;
  bool checks_facts = true;
};

// What is undefined, a false declared fact too, stops the machine.
class WorkgroupRunner {
 public:
  WorkgroupRunner(Machine& machine, KernelLaunch launch);

  void Run(std::array<int64_t, 3> id);

  // The buffers that the kernel has a store to.
  const llvm::DenseSet<GlobalBuffer*>& written() const { return written_; }

 private:
  struct SharedCell : Cell {
    mlir::Type type;
    int64_t first_byte = 0;  // Of the element that was last written here.
  };

  void Run(mlir::Block& block);
  void RunLoop(mlir::scf::ForOp loop);
  void RunBranch(mlir::scf::IfOp branch);
  void RunBarrier(tpk::BarrierOp barrier);
  void RunAccess(tpk::AccessOpInterface access);
  void Assign(mlir::ValueRange to, mlir::ValueRange from);
  int64_t Steering(mlir::Operation* user, Scalar value);
  std::optional<std::vector<int64_t>> Addresses(tpk::AccessOpInterface access,
                                                std::vector<bool>& active);
  // Each moves one element, from or to `data`.
  void TouchGlobal(tpk::AccessOpInterface access, const Toucher& by,
                   int64_t address, Scalar& data);
  void TouchShared(tpk::AccessOpInterface access, const Toucher& by,
                   int64_t address, Scalar& data);
  void Touch(Cell& cell, const Toucher& by, int64_t address, Scalar data);
  const std::vector<int>& ThreadsOf(mlir::RankedTensorType tile, bool writes);

  Machine& machine_;
  KernelLaunch launch_;
  TileOps tile_ops_;
  std::array<int64_t, 3> id_ = {};
  Toucher now_;
  int64_t async_stores_ = 0;
  llvm::DenseMap<mlir::Value, Tile> values_;
  llvm::DenseSet<GlobalBuffer*> written_;
  std::vector<SharedCell> shared_;
  llvm::DenseMap<std::pair<mlir::Type, int>, std::vector<int>> threads_;
};

// What is false of the facts that an access declares, if anything.
std::optional<std::string> FindFalseFact(tpk::AccessOpInterface access,
                                         const std::vector<int64_t>& addresses,
                                         const std::vector<bool>& active);

// Such as "[3, 1]".
std::string NameOfPlace(mlir::Value tile, int64_t position);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_KERNEL_WORKGROUP_H_
