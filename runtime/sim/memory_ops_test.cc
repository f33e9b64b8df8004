#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/sim/test_kernel.h"

namespace tileproof::sim {
namespace {

using testing::ElementsAre;

// v[4:7] after `code` runs in one lane, with s[20:23] a buffer of `size` bytes
// over the input.
std::vector<uint32_t> Loaded(std::string_view code, int size = 24) {
  return OutputOf(absl::StrCat("s_mov_b32 s22, ", size, R"(
    s_mov_b64 s[20:21], s[8:9]
    s_mov_b32 s23, 0x27000
    v_mov_b64 v[4:5], -1
    v_mov_b64 v[6:7], -1
    )",
                               code, R"(
    s_waitcnt vmcnt(0) lgkmcnt(0)
    global_store_dwordx4 v1, v[4:7], s[10:11])"),
                  {.workgroup = {1, 1, 1},
                   .input = {0x84838281, 11, 12, 13, 14, 15},
                   .output_words = 4});
}

TEST(Loads, NarrowOnesExtendOrFillAHalf) {
  EXPECT_THAT(Loaded(R"(
    global_load_ubyte v4, v1, s[8:9] offset:1
    global_load_sbyte v5, v1, s[8:9] offset:1
    buffer_load_ushort v6, off, s[20:23], 1
    buffer_load_sshort v7, off, s[20:23], 2)"),
              ElementsAre(0x82, 0xffffff82, 0x8382, 0xffff8483));
  EXPECT_THAT(Loaded(R"(
    buffer_load_short_d16 v4, off, s[20:23], 0
    buffer_load_short_d16_hi v5, off, s[20:23], 0
    global_load_sbyte_d16 v6, v1, s[8:9]
    global_load_ubyte_d16_hi v7, v1, s[8:9])"),
              ElementsAre(0x8281, 0x82810000, 0xff81, 0x810000));
}

TEST(Loads, GlobalAndScalarAddressing) {
  EXPECT_THAT(Loaded(R"(
    v_lshl_add_u64 v[2:3], 4, 2, s[8:9]
    global_load_dwordx3 v[4:6], v[2:3], off offset:-12
    s_mov_b32 s24, 12
    s_load_dword s25, s[8:9], s24 offset:8
    s_waitcnt lgkmcnt(0)
    v_mov_b32 v7, s25)"),
              ElementsAre(11, 12, 13, 15));
}

TEST(BufferRange, IsCheckedForEachDword) {
  constexpr std::string_view kLoad =
      "buffer_load_dwordx4 v[4:7], off, s[20:23], 0 offset:4";
  EXPECT_THAT(Loaded(kLoad, 20), ElementsAre(11, 12, 13, 14));
  EXPECT_THAT(Loaded(kLoad, 19), ElementsAre(11, 12, 13, 0));
  EXPECT_THAT(Loaded(kLoad, 0), ElementsAre(0, 0, 0, 0));
}

TEST(BufferRange, NarrowAccessMustFitWhole) {
  EXPECT_THAT(Loaded(R"(
    buffer_load_ubyte v4, off, s[20:23], 0 offset:2
    buffer_load_ubyte v5, off, s[20:23], 0 offset:3
    buffer_load_ushort v6, off, s[20:23], 0 offset:1
    buffer_load_ushort v7, off, s[20:23], 0 offset:2)",
                     3),
              ElementsAre(0x83, 0, 0x8382, 0));
}

TEST(BufferRange, AllThreeOffsetsCount) {
  EXPECT_THAT(Loaded(R"(
    v_mov_b32 v2, 4
    buffer_load_dwordx4 v[4:7], v2, s[20:23], 4 offen offset:4)",
                     20),
              ElementsAre(13, 14, 0, 0));
}

TEST(BufferRange, OnlyTheVectorOffsetAndImmediateWrap) {
  EXPECT_THAT(Loaded(R"(
    v_mov_b32 v2, -4
    buffer_load_dwordx2 v[4:5], v2, s[20:23], 0 offen offset:8
    buffer_load_dwordx2 v[6:7], v2, s[20:23], 8 offen)"),
              ElementsAre(11, 12, 0, 0));
}

TEST(BufferRange, DropsStoresPastTheEnd) {
  EXPECT_THAT(OutputOf(R"(
    s_mov_b64 s[20:21], s[10:11]
    s_mov_b32 s22, 12
    s_mov_b32 s23, 0x27000
    v_lshlrev_b32 v2, 3, v0
    buffer_store_dwordx2 v[0:1], v2, s[20:23], 0 offen)",
                       {.output_words = 4}),
              ElementsAre(0, 0, 1, kNeverWritten));
}

TEST(Lds, WidthsAndPairs) {
  EXPECT_THAT(Loaded(R"(
    global_load_dwordx4 v[8:11], v1, s[8:9]
    s_waitcnt vmcnt(0)
    ds_write_b128 v1, v[8:11]
    ds_write2st64_b32 v1, v9, v10 offset0:1 offset1:2
    ds_write_b16_d16_hi v1, v8 offset:14
    ds_read2_b32 v[4:5], v1 offset0:128 offset1:3
    ds_read_i8 v6, v1 offset:1
    ds_read_b32 v7, v1 offset:256)"),
              ElementsAre(12, 0x8483000d, 0xffffff82, 11));
}

// Lane n writes, then reads, at n * stride.
uint64_t BankConflicts(int stride, std::string_view accesses) {
  const TestRun run =
      RunKernel(absl::StrCat("v_mul_u32_u24 v2, ", stride, ", v0\n", accesses),
                {.lds_bytes = 8192});
  EXPECT_EQ(run.message, "no error");
  return run.counts.lds_bank_conflicts;
}

TEST(BankConflicts, CountExtraPasses) {
  EXPECT_EQ(BankConflicts(4, "ds_write_b32 v2, v2"), 0);
  EXPECT_EQ(BankConflicts(0, "ds_write_b32 v2, v2"), 0);
  EXPECT_EQ(BankConflicts(2, "ds_write_b16 v2, v2"), 0);
  EXPECT_EQ(BankConflicts(8, "ds_write_b32 v2, v2"), 2);
  EXPECT_EQ(BankConflicts(128, "ds_write_b32 v2, v2"), 62);
  EXPECT_EQ(BankConflicts(8, "ds_write_b64 v2, v[4:5]"), 0);
  EXPECT_EQ(BankConflicts(32, "ds_write_b128 v2, v[4:7]"), 8);
  EXPECT_EQ(
      BankConflicts(16, "ds_write_b128 v2, v[4:7]\n ds_read_b128 v[4:7], v2"),
      0);
}

TEST(BankConflicts, WideReadsPairDistantLanes) {
  // Swapping the halves of lanes 16 to 23 puts lanes 20 to 23 on the banks of 0
  // to 3, which only a read serves together.
  constexpr std::string_view kWrite = R"(
    v_and_b32 v3, 256, v2
    v_lshrrev_b32 v3, 2, v3
    v_xor_b32 v2, v2, v3
    ds_write_b128 v2, v[4:7]
  )";
  EXPECT_EQ(BankConflicts(16, kWrite), 0);
  EXPECT_EQ(BankConflicts(16, absl::StrCat(kWrite, "ds_read_b128 v[4:7], v2")),
            8);
}

}  // namespace
}  // namespace tileproof::sim
