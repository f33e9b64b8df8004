// What kernels must know of a GPU, as a table.

#ifndef TILEPROOF_IR_KERNEL_TARGET_H_
#define TILEPROOF_IR_KERNEL_TARGET_H_

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/kernel/layout.h"

namespace tileproof::tpk {

// The operands of a tpk.mma over a whole workgroup.
struct MmaLayouts {
  Layout lhs;          // M x K
  Layout rhs;          // N x K
  Layout accumulator;  // M x N
  bool operator==(const MmaLayouts&) const = default;
};

// One subgroup's C[m, n] += sum over k of A[m, k] * B[n, k], in f32 or i32.
struct MatrixInstruction {
  std::string_view input_type;  // As MLIR prints it.
  int input_bytes;
  std::string_view intrinsic;  // LLVM's.
  MmaLayouts layouts;
  bool flushes_denormals = false;

  int64_t m() const { return layouts.lhs.Extent(0); }
  int64_t n() const { return layouts.rhs.Extent(0); }
  int64_t k() const { return layouts.lhs.Extent(1); }
};

// A matrix load moves up to four matrices of 8 rows of 16 bytes. Lane 8j + r
// gives the address of row r of matrix j, and each lane receives one word of
// each matrix. Matrices of 16-bit elements may be transposed on the way.
struct MatrixLoadInstruction {
  static constexpr int64_t kRows = 8;
  static constexpr int64_t kRowBytes = 16;
  static constexpr int64_t kMostMatrices = 4;

  // Which elements of one matrix, as it is stored, each lane receives.
  static Layout Received(int64_t element_bytes, bool transposes);
};

enum class Vendor { kAmd, kNvidia };

struct Target {
  std::string_view name;
  Vendor vendor;
  int64_t subgroup_size;
  int64_t max_workgroup_size;
  int64_t max_workgroup_depth;  // Its size along z.
  // 32-bit registers: those of all a workgroup's threads, and of one.
  int64_t workgroup_registers;
  int64_t thread_registers;
  int64_t shared_bytes;
  int64_t shared_bank_bytes;              // One word of each bank.
  int64_t max_access_bytes;               // Of one load or store of one thread.
  int64_t max_buffer_bytes;               // What a buffer's offsets can reach.
  int64_t max_grid_threads;               // Along each axis.
  std::array<int64_t, 3> max_workgroups;  // Along x, y and z.
  std::vector<MatrixInstruction> matrix_instructions;
  // The lanes that shared memory serves together with lane 0 in a read of the
  // greatest width; any other lane's follow by xor. Empty if they are the next.
  std::vector<int> wide_read_lanes = {};
  // Of a large GPU of this kind: what runs one workgroup, and the L2 caches to
  // which workgroups are dealt in turn.
  int64_t compute_units = 64;
  int64_t caches = 1;
  bool has_matrix_loads = false;
  // The fewest bytes that a thread can copy from global to shared memory
  // without waiting, and past its registers. 0 if it cannot.
  int64_t min_async_copy_bytes = 0;

  // Null if there is none.
  const MatrixInstruction* InstructionFor(std::string_view input_type) const;

  // How many instructions along K one read of shared memory feeds.
  int64_t InstructionsPerRead(const MatrixInstruction& instruction) const;
  bool UsesMatrixLoads(const MatrixInstruction& instruction) const {
    return has_matrix_loads && instruction.input_bytes <= 2;
  }

  // Tiles `instruction` over `subgroups` along M and N, then over registers up
  // to `shape`, which is M, N, K. Both inputs permute K alike, so that a lane's
  // elements of several instructions are neighbours, and load together.
  MmaLayouts TileMma(const MatrixInstruction& instruction,
                     std::array<int64_t, 2> subgroups,
                     std::array<int64_t, 3> shape) const;
};

llvm::ArrayRef<Target> Targets();
absl::StatusOr<const Target*> FindTarget(std::string_view name);
const Target& DefaultTarget();

}  // namespace tileproof::tpk

#endif  // TILEPROOF_IR_KERNEL_TARGET_H_
