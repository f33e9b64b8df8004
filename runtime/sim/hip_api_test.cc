#include "runtime/sim/hip_api.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/hip/hip_abi.h"
#include "runtime/sim/hip_errors.h"
#include "runtime/sim/test_kernel.h"

namespace tileproof::sim {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Library, HidesItsLlvm) {
  EXPECT_NE(dlsym(RTLD_DEFAULT, "hipModuleLaunchKernel"), nullptr);
  EXPECT_EQ(dlsym(RTLD_DEFAULT, "LLVMCreateDisasmCPU"), nullptr);
}

TEST(Device, IsOneOfEachArchitecture) {
  int count = 0;
  EXPECT_EQ(hipInit(0), hipSuccess);
  EXPECT_EQ(hipGetDeviceCount(&count), hipSuccess);
  EXPECT_EQ(count, 3);
  hipDeviceProp_t properties;
  EXPECT_EQ(hipGetDeviceProperties(&properties, 0), hipSuccess);
  EXPECT_STREQ(properties.gcnArchName, "gfx942:sramecc+:xnack-");
  EXPECT_EQ(hipGetDeviceProperties(&properties, 2), hipSuccess);
  EXPECT_STREQ(properties.gcnArchName, "gfx1100");
  std::array<char, 10> name;
  EXPECT_EQ(hipDeviceGetName(name.data(), name.size(), 0), hipSuccess);
  EXPECT_STREQ(name.data(), "Tileproof");
  EXPECT_EQ(hipSetDevice(0), hipSuccess);
  EXPECT_STREQ(hipGetErrorName(hipSetDevice(3)), "hipErrorInvalidDevice");
}

TEST(Memory, HoldsPagesOfZerosLikeAnyOthers) {
  std::vector<uint32_t> input(4096);
  input[3000] = 5;
  // Lane 0 writes to a page of zeros, which all then read.
  EXPECT_THAT(V2After(R"(
    v_mov_b32 v3, 12000
    global_load_dword v4, v3, s[8:9]
    v_mov_b32 v3, 0
    s_waitcnt vmcnt(0)
    global_store_dword v3, v4, s[8:9]
    global_load_dword v2, v1, s[8:9])",
                      {.input = input}),
              testing::ElementsAreArray(input.data() + 3000, 64));

  constexpr size_t kHuge = size_t{5} << 30;
  char* huge;
  ASSERT_EQ(hipMalloc(reinterpret_cast<void**>(&huge), kHuge), hipSuccess);
  char* far = huge + kHuge - 4 * input.size();
  EXPECT_EQ(hipMemcpyHtoD(far, input.data(), 4 * input.size()), hipSuccess);
  std::vector<uint32_t> back(input.size() + 1);
  EXPECT_EQ(hipMemcpyDtoH(back.data(), far - 4, 4 * back.size()), hipSuccess);
  input.insert(input.begin(), kNeverWritten);
  EXPECT_EQ(back, input);
  EXPECT_EQ(hipFree(huge), hipSuccess);
}

TEST(Memory, CopiesKeepUnwrittenBytesVisible) {
  void* first;
  void* second;
  ASSERT_EQ(hipMalloc(&first, 200), hipSuccess);
  ASSERT_EQ(hipMalloc(&second, 200), hipSuccess);
  std::vector<uint8_t> bytes(200, 7);
  EXPECT_EQ(hipMemcpyHtoD(first, bytes.data(), 100), hipSuccess);
  EXPECT_EQ(hipMemcpyHtoD(second, bytes.data(), 200), hipSuccess);
  EXPECT_EQ(hipMemcpy(static_cast<char*>(second) + 3, first, 150,
                      hip::hipMemcpyDeviceToDevice),
            hipSuccess);
  std::vector<uint8_t> expected = bytes;
  std::fill_n(expected.begin() + 103, 50, 0xff);
  EXPECT_EQ(hipMemcpyDtoH(bytes.data(), second, 200), hipSuccess);
  EXPECT_EQ(bytes, expected);
  EXPECT_EQ(hipFree(first), hipSuccess);
  EXPECT_EQ(hipFree(second), hipSuccess);
}

TEST(Memory, RefusesMisuse) {
  void* pointer;
  std::array<char, 9> bytes = {};
  EXPECT_EQ(hipMalloc(&pointer, size_t{1} << 50), hipErrorOutOfMemory);
  EXPECT_EQ(hipMalloc(&pointer, 0), hipSuccess);
  EXPECT_EQ(pointer, nullptr);
  EXPECT_EQ(hipFree(nullptr), hipSuccess);
  ASSERT_EQ(hipMalloc(&pointer, 8), hipSuccess);
  EXPECT_EQ(hipMemcpyHtoD(pointer, bytes.data(), 9), hipErrorInvalidValue);
  EXPECT_EQ(hipMemcpyDtoH(pointer, bytes.data(), 8),
            hipErrorInvalidMemcpyDirection);
  EXPECT_EQ(hipFree(pointer), hipSuccess);
  EXPECT_EQ(hipMemcpyHtoD(pointer, bytes.data(), 8), hipErrorInvalidValue);
  EXPECT_EQ(hipFree(pointer), hipErrorInvalidValue);
}

TEST(Memory, ReusesAddressesAroundLiveAllocations) {
  void* kept;
  ASSERT_EQ(hipMalloc(&kept, 4), hipSuccess);
  for (int i = 0; i < 20000; ++i) {
    void* pointer;
    ASSERT_EQ(hipMalloc(&pointer, 4), hipSuccess);
    ASSERT_NE(pointer, kept);
    ASSERT_EQ(hipFree(pointer), hipSuccess);
  }
  EXPECT_EQ(hipFree(kept), hipSuccess);
}

TEST(Module, RefusesWhatItCannotRun) {
  hipModule_t module;
  auto load = [&](const std::string& image) {
    return hipModuleLoadData(&module, image.c_str());
  };
  EXPECT_EQ(load("text"), hipErrorInvalidImage);
  EXPECT_EQ(load(AssembleKernel("", {.cpu = "gfx90a"})),
            hipErrorNoBinaryForGpu);
  EXPECT_EQ(
      load(AssembleKernel("", {.descriptor = ".amdhsa_float_round_mode_32 1"})),
      hipErrorNotSupported);
  EXPECT_THAT(hipGetErrorString(
                  load(AssembleKernel("s_add_u32 s0, s0, tanh@gotpcrel32@lo"))),
              HasSubstr("the symbol 'tanh' is undefined"));
}

TEST(Module, RefusesDamagedMetadata) {
  hipModule_t module;
  std::string renamed_key = AssembleKernel("");
  std::string arrays_as_keys = renamed_key;
  renamed_key[renamed_key.find(".symbol")] = '?';
  arrays_as_keys.replace(arrays_as_keys.find("amdhsa.kernels") - 1, 4,
                         "\x90\x01\x90\x01");
  for (const std::string& image : {renamed_key, arrays_as_keys}) {
    EXPECT_THAT(hipGetErrorString(hipModuleLoadData(&module, image.data())),
                HasSubstr("metadata"));
  }
}

class LaunchTest : public testing::Test {
 protected:
  void SetUp() override {
    const std::string image = AssembleKernel(
        "v_mov_b32 v2, s8\n global_store_dword v1, v2, s[10:11]");
    ASSERT_EQ(hipModuleLoadData(&module_, image.data()), hipSuccess);
    ASSERT_EQ(hipModuleGetFunction(&function_, module_, "test"), hipSuccess);
    ASSERT_EQ(hipMalloc(&arguments_[1], 4), hipSuccess);
  }
  void TearDown() override { EXPECT_EQ(hipFree(arguments_[1]), hipSuccess); }

  hipError_t LaunchWithBuffer(size_t size, Sizes grid = {1, 1, 1},
                              unsigned block = 1, unsigned lds = 0) {
    void* extra[] = {std::bit_cast<void*>(hip::kLaunchParamBufferPointer),
                     static_cast<void*>(&arguments_),
                     std::bit_cast<void*>(hip::kLaunchParamBufferSize), &size,
                     std::bit_cast<void*>(hip::kLaunchParamEnd)};
    return hipModuleLaunchKernel(function_, grid[0], grid[1], grid[2], block, 1,
                                 1, lds, nullptr, nullptr, extra);
  }

  hipModule_t module_;
  hipFunction_t function_;
  std::array<void*, 2> arguments_ = {std::bit_cast<void*>(uintptr_t{42}),
                                     nullptr};
};

TEST_F(LaunchTest, TakesArgumentsAsOneBuffer) {
  EXPECT_EQ(LaunchWithBuffer(16), hipSuccess);
  EXPECT_EQ(LaunchWithBuffer(16),
            hipSuccess);  // No race with the first launch.
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  uint32_t value = 0;
  EXPECT_EQ(hipMemcpyDtoH(&value, arguments_[1], 4), hipSuccess);
  EXPECT_EQ(value, 42);
  EXPECT_THAT(hipGetErrorString(LaunchWithBuffer(15)),
              HasSubstr("argument 1 of test is missing"));
}

TEST_F(LaunchTest, RefusesWhatHipRefuses) {
  EXPECT_EQ(LaunchWithBuffer(16, {0, 1, 1}), hipErrorInvalidValue);
  EXPECT_EQ(LaunchWithBuffer(16, {1, 65537, 1}), hipErrorInvalidValue);
  EXPECT_EQ(LaunchWithBuffer(16, {1 << 24, 1, 1}, 256),
            hipErrorInvalidConfiguration);
  EXPECT_EQ(LaunchWithBuffer(16, {1, 1, 1}, 257), hipErrorLaunchFailure);
  EXPECT_EQ(LaunchWithBuffer(16, {1, 1, 1}, 1, 65537), hipErrorInvalidValue);
  hipFunction_t other;
  EXPECT_EQ(hipModuleGetFunction(&other, module_, "other"), hipErrorNotFound);
  EXPECT_EQ(hipModuleUnload(module_), hipSuccess);
  EXPECT_EQ(LaunchWithBuffer(16), hipErrorInvalidHandle);
}

TEST(InitialState, WorkgroupIds) {
  EXPECT_THAT(OutputOf(R"(
    s_lshl1_add_u32 s20, s4, s3
    s_lshl1_add_u32 s20, s20, s2
    v_mov_b32 v2, s20
    v_lshlrev_b32 v3, 2, v2
    global_store_dword v3, v2, s[10:11])",
                       {.grid = {2, 2, 2}, .output_words = 8}),
              ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
}

TEST(InitialState, WorkItemIdsArePackedAndSpareLanesAreOff) {
  EXPECT_THAT(OutputOf(R"(
    v_mbcnt_lo_u32_b32 v2, -1, 0
    v_lshlrev_b32 v2, 2, v2
    global_store_dword v2, v0, s[10:11])",
                       {.workgroup = {2, 2, 2}, .output_words = 9}),
              ElementsAre(0, 1, 0x400, 0x401, 0x100000, 0x100001, 0x100400,
                          0x100401, kNeverWritten));
}

TEST(InitialState, HiddenArguments) {
  EXPECT_THAT(
      OutputOf(R"(
    s_cmp_eq_u32 s2, 0
    s_cselect_b64 exec, 1, 0
    global_load_dword v2, v1, s[0:1] offset:16
    global_load_ushort v3, v1, s[0:1] offset:30
    s_waitcnt vmcnt(0)
    global_store_dwordx2 v1, v[2:3], s[10:11])",
               {.grid = {5, 1, 1}, .workgroup = {1, 3, 1}, .output_words = 2}),
      ElementsAre(5, 3));
}

TEST(InitialState, DispatchPacket) {
  // The packet's address takes s[0:1], so the arguments' moves up.
  EXPECT_THAT(
      V2After(R"(
    s_load_dword s22, s[20:21], 12
    s_waitcnt lgkmcnt(0)
    v_mov_b32 v2, s22)",
              {.descriptor = ".amdhsa_user_sgpr_dispatch_ptr 1",
               .before_entry =
                   "s_mov_b64 s[20:21], s[0:1]\n s_mov_b64 s[0:1], s[2:3]"}),
      Each(64));
}

TEST(InitialState, PreloadFillsRegistersAndSkipsThePrologue) {
  const std::vector<uint32_t> values =
      V2After("global_load_dword v2, v1, s[2:3]",
              {.descriptor = ".amdhsa_user_sgpr_kernarg_preload_length 2",
               .before_entry = "s_endpgm\n .p2align 8"});
  EXPECT_EQ(values, TestOptions::Sequence(64, 100));
}

TEST(Counts, SumOverWaves) {
  const TestRun run = RunKernel(R"(
    global_load_ushort v2, v1, s[8:9]
    s_waitcnt vmcnt(0)
    ds_write_b32 v1, v2
    ds_read_u8 v3, v1
    v_mfma_f32_16x16x4_f32 a[0:3], v0, v0, 0
    s_barrier
    s_mov_b64 exec, 1
    global_store_dword v1, v2, s[10:11])",
                                {.workgroup = {128, 1, 1}});
  const Counts& counts = run.counts;
  EXPECT_THAT((std::array{counts.waves, counts.scalar_alu, counts.vector_alu,
                          counts.mfma, counts.scalar_loads, counts.global_loads,
                          counts.global_stores, counts.lds_reads,
                          counts.lds_writes, counts.barriers, counts.control}),
              Each(2));
  EXPECT_EQ(counts.waits, 4);
  EXPECT_EQ(counts.global_bytes_read, 256);
  EXPECT_EQ(counts.global_bytes_written, 8);
  EXPECT_EQ(counts.lds_bytes_written, 512);
  EXPECT_EQ(counts.lds_bytes_read, 128);
}

}  // namespace
}  // namespace tileproof::sim
