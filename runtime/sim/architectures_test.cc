// What gfx90a and gfx1100 do otherwise than gfx942.

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/sim/test_kernel.h"

namespace tileproof::sim {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

const TestOptions kRdna = {.workgroup = {32, 1, 1}, .cpu = "gfx1100"};

uint32_t AsF32(float value) { return std::bit_cast<uint32_t>(value); }

template <typename Function>
std::vector<uint32_t> ByLane(Function function) {
  std::vector<uint32_t> values(32);
  for (uint32_t lane = 0; lane < 32; ++lane) values[lane] = function(lane);
  return values;
}

TEST(Gfx90a, FlushesTheDenormalsOfMatrixFactors) {
  // Sixteen products of 2^-24 and 1.
  constexpr std::string_view kKernel = R"(
    v_mov_b32 v8, 0x00010001
    v_mov_b32 v9, v8
    v_mov_b32 v10, 0x3c003c00
    v_mov_b32 v11, v10
    v_mfma_f32_16x16x16f16 v[4:7], v[8:9], v[10:11], 0
    v_mov_b32 v2, v7)";
  EXPECT_THAT(V2After(kKernel), Each(AsF32(0x1p-20)));
  EXPECT_THAT(V2After(kKernel, {.cpu = "gfx90a"}), Each(0));
}

TEST(Gfx90a, ReachesScratchThroughABuffer) {
  const TestOptions options = {.cpu = "gfx90a",
                               .descriptor = R"(
        .amdhsa_private_segment_fixed_size 8
        .amdhsa_user_sgpr_private_segment_buffer 1
        .amdhsa_system_sgpr_private_segment_wavefront_offset 1)",
                               .before_entry = R"(
        s_mov_b64 s[20:21], s[0:1]
        s_mov_b64 s[22:23], s[2:3]
        s_mov_b32 s24, s9
        s_mov_b64 s[0:1], s[4:5])"};
  const std::string to_own = "s_add_u32 s20, s20, s24\n";
  // A scalar offset of 256 is one dword of each lane.
  EXPECT_EQ(V2After(to_own + R"(
    s_movk_i32 s25, 256
    buffer_store_dword v0, off, s[20:23], 0 offset:4
    buffer_store_dword v1, off, s[20:23], 0
    buffer_load_dword v2, off, s[20:23], s25)",
                    options),
            TestOptions::Sequence(64, 0));
  const std::string load = "buffer_load_dword v2, off, s[20:23], ";
  for (const std::string& wrong : {load + "0", to_own + load + "0 offset:8"}) {
    EXPECT_THAT(RunKernel(wrong, options).message,
                HasSubstr("but a lane has 8 bytes"));
  }
  EXPECT_THAT(RunKernel(to_own + load + "4", options).message,
              HasSubstr("several lanes"));
}

TEST(Gfx1100, HasMasksOfOneRegister) {
  EXPECT_EQ(V2After(R"(
    s_mov_b32 s13, 7
    v_cmp_gt_u32 s12, 3, v0
    v_mov_b32 v2, s13
    v_cmpx_lt_u32 29, v0
    v_mov_b32 v2, s12)",
                    kRdna),
            ByLane([](int) { return 7; }));
  EXPECT_EQ(V2After("v_mov_b32 v2, 0\n v_cmpx_lt_u32 29, v0\n v_mov_b32 v2, 1",
                    kRdna),
            ByLane([](int lane) { return lane > 29; }));
}

TEST(Gfx1100, ReadsBothHalvesOfAPairBeforeItWrites) {
  EXPECT_THAT(V2After(R"(
    v_dual_mov_b32 v2, 5 :: v_dual_mov_b32 v3, 9
    v_dual_mov_b32 v2, v3 :: v_dual_mov_b32 v3, v2
    v_lshl_or_b32 v2, v2, 4, v3)",
                      kRdna),
              Each(0x95));
}

TEST(Gfx1100, KeepsTheOtherHalfOfARegister) {
  EXPECT_THAT(V2After(R"(
    v_mov_b32 v2, 0x40003c00
    v_add_f16 v2.l, v2.l, v2.h)",
                      kRdna),
              Each(0x40004200));
  EXPECT_EQ(V2After(R"(
    v_mov_b32 v2, 7
    global_load_d16_hi_b16 v2, v1, s[8:9])",
                    kRdna),
            ByLane([](int lane) { return (100 + lane) << 16 | 7; }));
}

TEST(Gfx1100, GivesEachLaneItsOwnScratch) {
  TestOptions options = kRdna;
  options.descriptor =
      ".amdhsa_private_segment_fixed_size 8\n"
      ".amdhsa_enable_private_segment 1";
  EXPECT_EQ(V2After(R"(
    scratch_store_b32 off, v0, off offset:4
    scratch_store_b32 off, v1, off
    scratch_load_b32 v2, off, off offset:4)",
                    options),
            ByLane([](int lane) { return lane; }));
  EXPECT_THAT(
      RunKernel("scratch_load_b64 v[2:3], off, off offset:4", options).message,
      HasSubstr("but a lane has 8 bytes"));
}

TEST(Gfx1100, PermutesAcrossRows) {
  EXPECT_EQ(V2After(R"(
    s_mov_b32 s12, 0x89abcdef
    v_permlanex16_b32 v2, v0, s12, 0x01234567)",
                    kRdna),
            ByLane([](int lane) { return 31 - lane; }));
}

TEST(Gfx1100, DoesNotCountStoresAsLoads) {
  constexpr std::string_view kKernel = R"(
    global_load_dword v2, v1, s[8:9]
    global_store_dword v1, v0, s[10:11]
    s_waitcnt vmcnt(1)
    v_mov_b32 v3, v2)";
  EXPECT_EQ(RunKernel(kKernel).message, "no error");
  EXPECT_THAT(RunKernel(kKernel, kRdna).message, HasSubstr("missing wait"));
}

TEST(Gfx1100, FindsARaceBetweenWavesOf32) {
  constexpr std::string_view kKernel = R"(
    ds_write_b32 v1, v0
    v_and_b32 v3, 124, v1
    ds_read_b32 v2, v3)";
  EXPECT_EQ(RunKernel(kKernel).message, "no error");
  EXPECT_THAT(RunKernel(kKernel, {.cpu = "gfx1100"}).message,
              HasSubstr("race in LDS"));
}

// Row m of A is m throughout, and B is -1 or 255.
TEST(Gfx1100, MultipliesBytesWithOrWithoutSigns) {
  auto kernel = [](const std::string& rows, const std::string& signs) {
    return "v_and_b32 v4, " + rows + R"(, v0
    v_mul_lo_u32 v4, v4, 0x01010101
    v_dual_mov_b32 v5, v4 :: v_dual_mov_b32 v8, -1
    v_dual_mov_b32 v6, v4 :: v_dual_mov_b32 v9, -1
    v_dual_mov_b32 v7, v4 :: v_dual_mov_b32 v10, -1
    v_mov_b32 v11, -1
    v_wmma_i32_16x16x16_iu8 v[12:19], v[4:7], v[8:11], 0 )" +
           signs + "\n v_mov_b32 v2, v15";
  };
  EXPECT_EQ(V2After(kernel("15", "neg_lo:[1,1,0]"), kRdna),
            ByLane([](int lane) { return -16 * (6 + lane / 16); }));
  EXPECT_EQ(V2After(kernel("15", ""), kRdna),
            ByLane([](int lane) { return 255 * 16 * (6 + lane / 16); }));
  EXPECT_THAT(RunKernel(kernel("31", ""), kRdna).message,
              HasSubstr("lanes 16 to 31 of a factor differ"));
}

}  // namespace
}  // namespace tileproof::sim
