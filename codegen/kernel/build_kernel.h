// Builds the kernel IR of a tile program.

#ifndef TILEPROOF_CODEGEN_KERNEL_BUILD_KERNEL_H_
#define TILEPROOF_CODEGEN_KERNEL_BUILD_KERNEL_H_

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "codegen/plan/conditions.h"
#include "codegen/plan/tile_program.h"
#include "ir/kernel/target.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "runtime/package.h"

namespace tileproof {

struct KernelOptions {
  std::string name;
  std::array<int, 3> workgroup_size;  // Whole subgroups.
  // Whether to ask for the alignment that makes accesses wide.
  bool aligned = false;
  // Whether indices are i64, so that no size, offset or count is too large.
  bool wide_indices = false;
  // Whether it is for calls so rare that it should be quick to compile instead.
  bool is_fallback = false;
};

struct Kernel {
  mlir::OwningOpRef<mlir::func::FuncOp> function;
  std::vector<Package::KernelArgument> arguments;
  // Those of its arithmetic, alignment and grid. Without wide indices it also
  // needs each buffer to lie within the reach of the target's offsets.
  Conditions conditions;
  std::array<Formula, 3> workgroup_counts;
  int64_t shared_bytes = 0;
  bool has_wide_access = false;
};

// The inputs of a matrix product go through shared memory to the matrix
// instruction. Its float sums are f32, and are rounded to their own type once.
absl::StatusOr<Kernel> BuildKernel(TileProgram program,
                                   const tpk::Target& target,
                                   const KernelOptions& options);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_BUILD_KERNEL_H_
