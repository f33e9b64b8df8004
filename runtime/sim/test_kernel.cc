#include "runtime/sim/test_kernel.h"

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "gtest/gtest.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/hip_api.h"

namespace tileproof::sim {
namespace {

constexpr std::string_view kSource = R"(
.text
.globl test
.protected test
.p2align 8
.type test,@function
test:
  $2
  s_load_dwordx4 s[8:11], s[0:1], 0
  v_lshlrev_b32 v1, 2, v0
  s_waitcnt lgkmcnt(0)
  $0
  s_endpgm

.rodata
.p2align 6
.amdhsa_kernel test
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_system_sgpr_workgroup_id_y 1
  .amdhsa_system_sgpr_workgroup_id_z 1
  .amdhsa_system_vgpr_workitem_id 2
  .amdhsa_next_free_vgpr 96
  .amdhsa_next_free_sgpr 64
  $3
  $1
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: test
    .symbol: test.kd
    .args:
      - {.offset: 0, .size: 8, .value_kind: global_buffer}
      - {.offset: 8, .size: 8, .value_kind: global_buffer}
      - {.offset: 16, .size: 4, .value_kind: hidden_block_count_x}
      - {.offset: 30, .size: 2, .value_kind: hidden_group_size_y}
    .kernarg_segment_size: 32
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .max_flat_workgroup_size: 256
    .wavefront_size: 64
    .sgpr_count: 64
    .vgpr_count: 96
...
.end_amdgpu_metadata
)";

void CheckHip(hipError_t error) {
  CHECK(error == hip::hipSuccess) << hipGetErrorString(error);
}

}  // namespace

std::vector<uint32_t> TestOptions::Sequence(int count, uint32_t first) {
  std::vector<uint32_t> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

std::string AssembleKernel(std::string_view body, const TestOptions& options) {
  const std::string stem = testing::TempDir() + "kernel";
  std::ofstream(stem + ".s") << absl::Substitute(
      kSource, body, options.descriptor, options.before_entry,
      options.cpu == "gfx1100" ? ".amdhsa_wavefront_size32 1"
                               : ".amdhsa_accum_offset 64");
  const std::string command = absl::Substitute(
      "$0 -triple=amdgcn-amd-amdhsa -mcpu=$2 $4 -filetype=obj '$3.s' -o '$3.o' "
      "&& "
      "$1 -shared --threads=1 '$3.o' -o '$3.hsaco'",
      std::getenv("LLVM_MC"), std::getenv("LLD"), options.cpu, stem,
      options.cpu == "gfx1100" ? "-mattr=+real-true16" : "");
  CHECK_EQ(std::system(command.c_str()), 0);
  std::ifstream file(stem + ".hsaco", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

TestRun RunKernel(std::string_view body, const TestOptions& options) {
  hipModule_t module;
  hipFunction_t function;
  CheckHip(hipSetDevice(options.cpu == "gfx942"   ? 0
                        : options.cpu == "gfx90a" ? 1
                                                  : 2));
  CheckHip(hipModuleLoadData(&module, AssembleKernel(body, options).data()));
  CheckHip(hipSetDevice(0));
  CheckHip(hipModuleGetFunction(&function, module, "test"));
  void* input;
  void* output;
  CheckHip(hipMalloc(&input, 4 * options.input.size()));
  CheckHip(hipMalloc(&output, 4 * options.output_words));
  CheckHip(hipMemcpy(input, options.input.data(), 4 * options.input.size(),
                     hip::hipMemcpyHostToDevice));

  TestRun run;
  void* parameters[] = {static_cast<void*>(&input),
                        static_cast<void*>(&output)};
  const auto [x, y, z] = options.workgroup;
  run.error = hipModuleLaunchKernel(function, options.grid[0], options.grid[1],
                                    options.grid[2], x, y, z, options.lds_bytes,
                                    nullptr, parameters, nullptr);
  run.message = hipGetErrorString(run.error);
  run.output.resize(options.output_words);
  CheckHip(hipMemcpyDtoH(run.output.data(), output, 4 * options.output_words));
  CHECK_EQ(tileproofSimGetCounts(&run.counts), 0);
  CheckHip(hipFree(input));
  CheckHip(hipFree(output));
  CheckHip(hipModuleUnload(module));
  return run;
}

std::vector<uint32_t> OutputOf(std::string_view body,
                               const TestOptions& options) {
  TestRun run = RunKernel(body, options);
  EXPECT_EQ(run.message, "no error");
  return run.output;
}

std::vector<uint32_t> V2After(std::string_view body, TestOptions options) {
  options.output_words = options.workgroup[0];
  return OutputOf(absl::StrCat(body, R"(
    s_mov_b64 exec, -1
    s_waitcnt vmcnt(0) lgkmcnt(0)
    global_store_dword v1, v2, s[10:11])"),
                  options);
}

}  // namespace tileproof::sim
