#include "ir/kernel/target.h"

#include <algorithm>
#include <numeric>

#include "absl/base/no_destructor.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tileproof::tpk {
namespace {

using enum Level;

// CDNA's 16x16 instructions, of which a lane holds `run` elements of an input.
MmaLayouts Mfma16x16(int64_t run) {
  const Layout input =
      Layout(kRegister, 1, run) * Layout(kLane, 0, 16) * Layout(kLane, 1, 4);
  return {input, input,
          Layout(kRegister, 0, 4) * Layout(kLane, 1, 16) * Layout(kLane, 0, 4)};
}

// RDNA 3's. Both halves of the subgroup hold all of each input.
MmaLayouts Wmma16x16() {
  const Layout input = Layout(kRegister, 1, 16) * Layout(kLane, 0, 16) *
                       Layout(kLane, Layout::kCopy, 2);
  return {input, input,
          Layout(kLane, 1, 16) * Layout(kLane, 0, 2) * Layout(kRegister, 0, 8)};
}

// No instruction of its own: each of 32 lanes adds four products, of a column
// of 16 and a row of 8.
MmaLayouts Fma16x8() {
  const Layout column = Layout(kRegister, 0, 4) * Layout(kLane, 0, 4);
  return {column * Layout(kLane, Layout::kCopy, 8),
          Layout(kLane, Layout::kCopy, 4) * Layout(kLane, 0, 8),
          column * Layout(kLane, 1, 8)};
}

// NVIDIA's m16n8 instructions. Four lanes hold 16 bytes of a row of an input.
MmaLayouts Mma16x8(int64_t input_bytes) {
  const Layout matrix = MatrixLoadInstruction::Received(input_bytes, false);
  const Layout lower_half(kRegister, 0, 2);
  const Layout second_half_of_k(kRegister, 1, 2);
  return {matrix * lower_half * second_half_of_k, matrix * second_half_of_k,
          Layout(kRegister, 1, 2) * Layout(kLane, 1, 4) * Layout(kLane, 0, 8) *
              lower_half};
}

Target Gfx942() {
  return {
      .name = "gfx942",
      .vendor = Vendor::kAmd,
      .subgroup_size = 64,
      .max_workgroup_size = 1024,
      .max_workgroup_depth = 1024,
      .workgroup_registers = 4 * 64 * 512,
      .thread_registers = 256,
      .shared_bytes = 65536,
      .shared_bank_bytes = 128,
      .max_access_bytes = 16,
      .max_buffer_bytes = (int64_t{1} << 31) - 1,
      .max_grid_threads = (int64_t{1} << 32) - 1,
      .max_workgroups = {(int64_t{1} << 31) - 1, 65536, 65536},
      .matrix_instructions =
          {
              {"f16", 2, "llvm.amdgcn.mfma.f32.16x16x16f16", Mfma16x16(4)},
              {"bf16", 2, "llvm.amdgcn.mfma.f32.16x16x16bf16.1k", Mfma16x16(4)},
              {"f32", 4, "llvm.amdgcn.mfma.f32.16x16x4f32", Mfma16x16(1)},
              {"i8", 1, "llvm.amdgcn.mfma.i32.16x16x32.i8", Mfma16x16(8)},
          },
      .wide_read_lanes = {0, 1, 2, 3, 20, 21, 22, 23},
      .compute_units = 304,
      .caches = 8,
  };
}

Target Gfx90a() {
  Target target = Gfx942();
  target.name = "gfx90a";
  target.compute_units = 110;
  target.caches = 1;
  target.matrix_instructions = {
      {"f16", 2, "llvm.amdgcn.mfma.f32.16x16x16f16", Mfma16x16(4), true},
      {"bf16", 2, "llvm.amdgcn.mfma.f32.16x16x16bf16.1k", Mfma16x16(4), true},
      {"f32", 4, "llvm.amdgcn.mfma.f32.16x16x4f32", Mfma16x16(1)},
      {"i8", 1, "llvm.amdgcn.mfma.i32.16x16x16i8", Mfma16x16(4)},
  };
  return target;
}

Target Gfx1100() {
  Target target = Gfx942();
  target.name = "gfx1100";
  target.compute_units = 48;
  target.caches = 1;
  target.subgroup_size = 32;
  target.workgroup_registers = 4 * 32 * 1536;
  target.matrix_instructions = {
      {"f16", 2, "llvm.amdgcn.wmma.f32.16x16x16.f16", Wmma16x16()},
      {"bf16", 2, "llvm.amdgcn.wmma.f32.16x16x16.bf16", Wmma16x16()},
      {"f32", 4, "llvm.fma", Fma16x8()},
      {"i8", 1, "llvm.amdgcn.wmma.i32.16x16x16.iu8", Wmma16x16()},
  };
  return target;
}

Target Sm90() {
  return {
      .name = "sm_90",
      .vendor = Vendor::kNvidia,
      .subgroup_size = 32,
      .max_workgroup_size = 1024,
      .max_workgroup_depth = 64,
      .workgroup_registers = 65536,
      .thread_registers = 256,  // The last of them is always zero.
      .shared_bytes = 227 * 1024,
      .shared_bank_bytes = 128,
      .max_access_bytes = 16,
      .max_buffer_bytes = (int64_t{1} << 31) - 1,
      .max_grid_threads = (int64_t{1} << 32) - 1,
      .max_workgroups = {(int64_t{1} << 31) - 1, 65535, 65535},
      // The tensor cores would round the factors of an f32 product.
      .matrix_instructions =
          {
              {"f16", 2, "llvm.nvvm.mma.m16n8k16.row.col.f32.f32", Mma16x8(2)},
              {"bf16", 2, "llvm.nvvm.mma.m16n8k16.row.col.bf16", Mma16x8(2)},
              {"f32", 4, "llvm.fma", Fma16x8()},
              {"i8", 1, "llvm.nvvm.mma.m16n8k32.row.col.s8", Mma16x8(1)},
          },
      .compute_units = 132,
      .has_matrix_loads = true,
      .min_async_copy_bytes = 4,
  };
}

}  // namespace

Layout MatrixLoadInstruction::Received(int64_t element_bytes, bool transposes) {
  const Layout layout = Layout(kRegister, 1, 4 / element_bytes) *
                        Layout(kLane, 1, 4) * Layout(kLane, 0, kRows);
  return transposes ? layout.Transposed() : layout;
}

int64_t Target::InstructionsPerRead(
    const MatrixInstruction& instruction) const {
  if (UsesMatrixLoads(instruction)) return 1;
  const int64_t lane_bytes =
      instruction.input_bytes * instruction.layouts.lhs.Run(1);
  return std::max<int64_t>(1, max_access_bytes / lane_bytes);
}

const MatrixInstruction* Target::InstructionFor(
    std::string_view input_type) const {
  for (const MatrixInstruction& instruction : matrix_instructions) {
    if (instruction.input_type == input_type) return &instruction;
  }
  return nullptr;
}

MmaLayouts Target::TileMma(const MatrixInstruction& instruction,
                           std::array<int64_t, 2> subgroups,
                           std::array<int64_t, 3> shape) const {
  const auto& [lhs, rhs, accumulator] = instruction.layouts;
  const auto [m, n, k] = shape;
  const Layout together(
      kRegister, 1,
      std::gcd(InstructionsPerRead(instruction), k / instruction.k()));
  auto across = [subgroups](int m_dim, int n_dim) {
    return Layout(kSubgroup, m_dim, subgroups[0]) *
           Layout(kSubgroup, n_dim, subgroups[1]);
  };
  return {(together * lhs * across(0, Layout::kCopy)).RepeatedTo({m, k}),
          (together * rhs * across(Layout::kCopy, 0)).RepeatedTo({n, k}),
          (accumulator * across(0, 1)).RepeatedTo({m, n})};
}

llvm::ArrayRef<Target> Targets() {
  static const absl::NoDestructor<std::vector<Target>> targets(
      std::vector{Gfx942(), Gfx90a(), Gfx1100(), Sm90()});
  return *targets;
}

absl::StatusOr<const Target*> FindTarget(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Target& target : Targets()) {
    if (target.name == name) return &target;
    names.push_back(target.name);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown target '", name,
                   "'; the targets are: ", absl::StrJoin(names, ", ")));
}

const Target& DefaultTarget() { return **FindTarget("gfx942"); }

}  // namespace tileproof::tpk
