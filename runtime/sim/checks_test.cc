// Each check stops a faulty kernel, and lets its correct twin run. A "$0" in a
// kernel is the place where the two differ.

#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/sim/hip_errors.h"
#include "runtime/sim/test_kernel.h"

namespace tileproof::sim {
namespace {

using testing::ContainsRegex;
using testing::Each;

const TestOptions kTwoWaves = {.workgroup = {128, 1, 1}};
const TestOptions kTwoWorkgroups = {.grid = {2, 1, 1}};

struct Twins {
  std::string_view right;
  std::string_view wrong;
};

void ExpectOnlyWrongStops(std::string_view kernel, Twins twins,
                          const std::string& diagnosis,
                          const TestOptions& options = {}) {
  EXPECT_EQ(RunKernel(absl::Substitute(kernel, twins.right), options).message,
            "no error");
  EXPECT_THAT(RunKernel(absl::Substitute(kernel, twins.wrong), options).message,
              ContainsRegex(diagnosis));
}

TEST(Diagnosis, NamesCheckInstructionPcWorkgroupWaveAndLane) {
  // The input has 256 words, and workgroup y reads from word 186 * y on.
  const TestRun run = RunKernel(R"(
    s_mul_i32 s3, s3, 744
    v_add_u32 v1, s3, v1
    global_load_dword v2, v1, s[8:9])",
                                {.grid = {1, 2, 1}, .workgroup = {128, 1, 1}});
  EXPECT_EQ(run.error, hipErrorIllegalAddress);
  EXPECT_THAT(
      run.message,
      testing::MatchesRegex(
          R"(an illegal memory access was encountered: out of bounds: reads 4 bytes at offset 1024 of an allocation of 1024 bytes )"
          R"(\(kernel test, 'global_load_dword v2, v1, s\[8:9\]' at pc 0x1.1c, workgroup \(0, 1, 0\), wave 1, lane 6\))"));
}

TEST(UnknownOpcode, StopsOnlyWhenReached) {
  ExpectOnlyWrongStops("$0\n s_memtime s[20:21]\n skip:", {"s_branch skip", ""},
                       "unknown opcode: 's_memtime' is not implemented");
  ExpectOnlyWrongStops("$0", {"s_nop 0", ".long 0xffffffff"},
                       "unknown opcode.*long 0xffffffff");
}

TEST(Unsupported, ModifiersAreNeverIgnored) {
  ExpectOnlyWrongStops("v_add_f32_e64 v2, v0, v0 $0", {"clamp", "mul:2"},
                       "modifier 'mul'");
  ExpectOnlyWrongStops("v_add_co_u32_e64 v2, vcc, v0, v0 $0", {"", "clamp"},
                       "modifier 'clamp'");
  ExpectOnlyWrongStops("v_mfma_f32_16x16x4_f32 a[0:3], v0, v1, 0 $0",
                       {"", "blgp:1"}, "modifier 'blgp'");
}

TEST(Unsupported, BufferMustBeRawAndValid) {
  constexpr std::string_view kKernel = R"(
    s_mov_b32 s10, 1024
    s_mov_b32 s11, 0x27000
    $0
    buffer_load_dword v2, v1, s[8:11], 0 offen)";
  ExpectOnlyWrongStops(kKernel, {"", "s_bitset1_b32 s9, 18"},
                       "only raw buffers");
  ExpectOnlyWrongStops(kKernel, {"s_mov_b32 s11, 0x20000", "s_mov_b32 s11, 0"},
                       "data format is 0");
}

TEST(MissingWait, VectorLoadsReturnInOrder) {
  ExpectOnlyWrongStops(
      R"(
    global_load_dword v2, v1, s[8:9]
    global_load_dword v3, v1, s[8:9]
    s_waitcnt vmcnt(1)
    v_mov_b32 v4, $0)",
      {"v2", "v3"},
      R"(missing wait: v3 awaits 'global_load_dword v3.*needs s_waitcnt vmcnt\(0\))");
}

TEST(MissingWait, StoresCountInVmcnt) {
  ExpectOnlyWrongStops(R"(
    global_load_dword v2, v1, s[8:9]
    global_store_dword v1, v0, s[10:11]
    s_waitcnt vmcnt($0)
    v_mov_b32 v4, v2)",
                       {"1", "2"}, R"(v2 awaits.*vmcnt\(1\))");
}

TEST(MissingWait, EachCounterCoversOnlyItsOwnLoads) {
  ExpectOnlyWrongStops(R"(
    ds_write_b32 v1, v0
    ds_read_b32 a2, v1
    s_waitcnt $0(0)
    v_accvgpr_read_b32 v4, a2)",
                       {"lgkmcnt", "vmcnt"}, "a2 awaits 'ds_read_b32");
}

TEST(MissingWait, ScalarLoadsReturnInAnyOrder) {
  ExpectOnlyWrongStops(R"(
    s_load_dword s20, s[8:9], 0
    s_load_dword s21, s[8:9], 4
    s_waitcnt lgkmcnt($0)
    s_mov_b32 s22, s20)",
                       {"0", "1"}, R"(s20 awaits.*lgkmcnt\(0\))");
}

TEST(MissingWait, ScalarLoadMayOvertakeLdsRead) {
  ExpectOnlyWrongStops(R"(
    ds_write_b32 v1, v0
    ds_read_b32 v2, v1
    $0
    s_waitcnt lgkmcnt(1)
    v_mov_b32 v4, v2)",
                       {"ds_read_b32 v3, v1", "s_load_dword s20, s[8:9], 0"},
                       "v2 awaits");
}

TEST(MissingWait, CoversWritesAndEveryRegisterOfATuple) {
  ExpectOnlyWrongStops(
      "global_load_dwordx2 v[2:3], v1, s[8:9]\n v_mov_b32 $0, 0", {"v4", "v3"},
      "v3 awaits");
  ExpectOnlyWrongStops(
      "global_load_dword $0, v1, s[8:9]\n v_mfma_f32_16x16x16_f16 a[0:3], "
      "v[2:3], v[4:5], 0",
      {"v6", "v5"}, "v5 awaits");
  ExpectOnlyWrongStops(
      "global_load_dword $0, v1, s[8:9]\n v_pk_add_f32 v[6:7], v[2:3], v[4:5]",
      {"v8", "v5"}, "v5 awaits");
}

TEST(MissingWait, LoadMayOverwriteOnlyALoadOfItsOwnQueue) {
  ExpectOnlyWrongStops(
      R"(
    ds_write_b32 v1, v0
    global_load_dword v2, v1, s[8:9]
    $0)",
      {"global_load_dword v2, v1, s[8:9]", "ds_read_b32 v2, v1"}, "v2 awaits");
}

TEST(LdsRace, ReadNeedsWaitAndBarrierAfterWrite) {
  constexpr std::string_view kKernel = R"(
    ds_write_b32 v1, v0
    $0
    v_and_b32 v3, 255, v1
    ds_read_b32 v2, v3)";
  constexpr std::string_view kRight = "s_waitcnt lgkmcnt(0)\n s_barrier";
  const std::string race =
      "race in LDS: reads LDS address 0, which wave 0 writes.*wave 1, lane 0";
  ExpectOnlyWrongStops(kKernel, {kRight, "s_waitcnt lgkmcnt(0)"}, race,
                       kTwoWaves);
  ExpectOnlyWrongStops(kKernel, {kRight, "s_barrier\n s_waitcnt lgkmcnt(0)"},
                       race, kTwoWaves);
}

TEST(LdsRace, WriteNeedsWaitAndBarrierAfterRead) {
  constexpr std::string_view kKernel = R"(
    ds_write_b32 v1, v0
    s_waitcnt lgkmcnt(0)
    s_barrier
    v_or_b32 v3, 256, v1
    ds_read_b32 v2, v3
    $0
    ds_write_b32 v1, v1)";
  constexpr std::string_view kRight = "s_waitcnt lgkmcnt(0)\n s_barrier";
  const std::string race =
      "race in LDS: writes LDS address 256, which wave 0 reads";
  ExpectOnlyWrongStops(kKernel, {kRight, "s_waitcnt lgkmcnt(0)"}, race,
                       kTwoWaves);
  ExpectOnlyWrongStops(kKernel, {kRight, "s_barrier"}, race, kTwoWaves);
}

TEST(LdsRace, WritersMustAgree) {
  ExpectOnlyWrongStops("v_and_b32 v3, 255, v1\n ds_write_b32 v3, $0",
                       {"v3", "v0"},
                       "writes LDS address 0, which wave 0 writes", kTwoWaves);
  ExpectOnlyWrongStops("v_and_b32 v3, 15, v1\n ds_write_b32 v3, $0",
                       {"v3", "v0"},
                       "another lane writes a different value to LDS");
}

TEST(LdsRace, IsCheckedByTheByte) {
  // Wave w writes at byte w of each word.
  ExpectOnlyWrongStops(R"(
    v_lshrrev_b32 v3, 6, v0
    v_and_b32 v4, 255, v1
    v_add_u32 v4, v4, v3
    ds_write_b$0 v4, v0)",
                       {"8", "16"}, "race in LDS", kTwoWaves);
}

TEST(GlobalRace, WorkgroupsMayNotWriteTheSameBytes) {
  ExpectOnlyWrongStops(
      R"(
    v_add_u32 v3, s2, v1
    global_store_$0 v3, v0, s[10:11])",
      {"byte", "short"},
      R"(race in global memory: writes what another workgroup writes.*workgroup \(1, 0, 0\))",
      kTwoWorkgroups);
}

TEST(GlobalRace, WorkgroupMayNotReadWhatAnotherWrites) {
  constexpr std::string_view kKernel = R"(
    s_lshl_b32 s20, s2, 8
    v_add_u32 v3, s20, v1
    $0
    global_load_dword v2, v4, s[8:9]
    global_store_dword v3, v0, s[8:9])";
  ExpectOnlyWrongStops(kKernel, {"v_mov_b32 v4, v3", "v_mov_b32 v4, v1"},
                       "reads what another workgroup writes", kTwoWorkgroups);
  ExpectOnlyWrongStops(kKernel,
                       {"v_or_b32 v4, 512, v1", "v_or_b32 v4, 256, v1"},
                       "writes what another workgroup reads", kTwoWorkgroups);
}

TEST(GlobalRace, WavesNeedABarrier) {
  ExpectOnlyWrongStops(R"(
    global_store_dword v1, v0, s[10:11]
    $0
    v_and_b32 v3, 255, v1
    global_load_dword v2, v3, s[10:11])",
                       {"s_barrier", ""}, "reads what another wave writes",
                       kTwoWaves);
  ExpectOnlyWrongStops(R"(
    v_or_b32 v3, 256, v1
    global_load_dword v2, v3, s[8:9]
    s_waitcnt vmcnt(0)
    $0
    global_store_dword v1, v0, s[8:9])",
                       {"s_barrier", ""}, "writes what another wave reads",
                       kTwoWaves);
}

TEST(GlobalRace, WritersInAWorkgroupMustAgree) {
  constexpr std::string_view kKernel =
      "v_and_b32 v3, 255, v1\n global_store_dword v3, $0, s[10:11]";
  ExpectOnlyWrongStops(kKernel, {"v3", "v0"}, "writes what another wave writes",
                       kTwoWaves);
  ExpectOnlyWrongStops(
      "v_and_b32 v3, 15, v1\n global_store_dword v3, $0, s[10:11]",
      {"v3", "v0"}, "another lane writes a different value");
}

TEST(Uninitialised, GlobalBytes) {
  ExpectOnlyWrongStops(R"(
    global_store_short v1, v0, s[10:11]
    global_load_$0 v2, v1, s[10:11])",
                       {"ushort", "dword"},
                       "uninitialised read: reads what was never written");
  ExpectOnlyWrongStops("s_load_dword s20, $0, 0", {"s[8:9]", "s[10:11]"},
                       "uninitialised read");
}

TEST(Uninitialised, LdsBytes) {
  ExpectOnlyWrongStops("ds_write_b16 v1, v0\n ds_read_$0 v2, v1",
                       {"u16", "b32"},
                       "uninitialised read: reads 4 bytes at LDS address 0");
}

TEST(Uninitialised, LdsDoesNotOutliveItsWorkgroup) {
  ExpectOnlyWrongStops(R"(
    s_cmp_eq_u32 s2, $0
    s_cbranch_scc1 read
    ds_write_b32 v1, v0
  read:
    ds_read_b32 v2, v1)",
                       {"2", "1"}, R"(uninitialised read.*workgroup \(1)",
                       kTwoWorkgroups);
}

TEST(Uninitialised, RegistersMayBeReadButHoldNans) {
  EXPECT_THAT(V2After("v_mov_b32 v2, v9"), Each(0x7ffd7ffd));
}

TEST(OutOfBounds, GlobalMemoryToTheByte) {
  ExpectOnlyWrongStops(
      "global_store_dword v1, v0, s[10:11] offset:$0", {"768", "769"},
      "out of bounds: writes 4 bytes at offset 1021 .*lane 63");
  ExpectOnlyWrongStops("global_load_ubyte v2, v1, s[8:9] offset:$0",
                       {"0", "-1"}, "offset -1 ");
}

TEST(OutOfBounds, InactiveLanesAreNotChecked) {
  ExpectOnlyWrongStops(
      "s_mov_b64 exec, $0\n global_load_dword v2, v1, s[8:9] offset:1020",
      {"1", "3"}, "out of bounds.*lane 1");
}

TEST(OutOfBounds, LostCarryLeavesTheAllocation) {
  ExpectOnlyWrongStops(R"(
    s_add_u32 s8, s8, 1020
    $0
    s_load_dword s20, s[8:9], 0)",
                       {"s_addc_u32 s9, s9, 0", ""}, "out of bounds");
}

TEST(OutOfBounds, BufferLargerThanItsAllocation) {
  ExpectOnlyWrongStops(R"(
    s_mov_b32 s10, $0
    s_mov_b32 s11, 0x27000
    buffer_load_dword v2, v1, s[8:11], 0 offen offset:1000)",
                       {"1024", "1028"}, "out of bounds.*lane 6");
}

TEST(OutOfBounds, Lds) {
  ExpectOnlyWrongStops("ds_write_b32 v1, v0 offset:$0", {"768", "769"},
                       "LDS address 1021, but the workgroup has 1024 bytes");
}

TEST(OutOfBounds, ArgumentsAreReadOnly) {
  ExpectOnlyWrongStops("s_mov_b64 exec, 1\n global_store_dword v1, v0, $0",
                       {"s[10:11]", "s[0:1]"}, "read-only");
}

TEST(OutOfBounds, RegistersAndCode) {
  ExpectOnlyWrongStops("v_mov_b32 $0, 0", {"v63", "v64"},
                       "allocates only 64 VGPRs");
  ExpectOnlyWrongStops("v_accvgpr_write_b32 $0, 0", {"a31", "a32"},
                       "allocates only 32 AGPRs");
  ExpectOnlyWrongStops("s_branch $0\n v_mov_b32 v2, 1000", {"2", "1"},
                       "not an instruction");
}

TEST(BarrierDeadlock, EveryWaveMustArrive) {
  ExpectOnlyWrongStops(
      R"(
    v_cmp_gt_u32 vcc, $0, v0
    s_cbranch_vccz done
    s_barrier
  done:)",
      {"128", "64"},
      "barrier deadlock: wave 1 ended without reaching the barrier", kTwoWaves);
}

TEST(Runaway, LimitIsForEachWorkgroup) {
  setenv("TILEPROOF_SIM_MAX_INSTRUCTIONS", "1000", /*replace=*/1);
  ExpectOnlyWrongStops(
      R"(
    s_mov_b32 s20, 0
  loop:
    s_add_u32 s20, s20, $0
    s_cmp_eq_u32 s20, 301
    s_cbranch_scc0 loop)",
      {"1", "2"}, "runaway kernel: the workgroup has run 1000 instructions",
      kTwoWorkgroups);
  unsetenv("TILEPROOF_SIM_MAX_INSTRUCTIONS");
}

}  // namespace
}  // namespace tileproof::sim
