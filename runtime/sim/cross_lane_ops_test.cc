// EXEC, DPP and the other ways in which lanes differ or meet.

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/sim/test_kernel.h"

namespace tileproof::sim {
namespace {

constexpr uint32_t kOld = 99;

// Runs `code` with v2 = kOld and v3 = 100 + lane, and checks v2 in some lanes.
void ExpectLanes(std::string_view code,
                 const std::vector<std::pair<int, uint32_t>>& expected) {
  const std::vector<uint32_t> v2 = V2After(
      absl::StrCat("v_mov_b32 v2, ", kOld, "\n v_add_u32 v3, 100, v0\n", code));
  for (const auto& [lane, value] : expected)
    EXPECT_EQ(v2[lane], value) << code << ", lane " << lane;
}

TEST(Exec, MasksResultsAndCompares) {
  ExpectLanes("s_mov_b64 exec, 5\n v_mov_b32 v2, v3",
              {{0, 100}, {1, kOld}, {2, 102}, {63, kOld}});
  ExpectLanes(
      "s_mov_b64 exec, 5\n v_cmp_lt_u32 vcc, 0, v0\n v_mov_b32 v2, vcc_lo",
      {{0, 4}});
  ExpectLanes("v_cmpx_lt_u32 vcc, 61, v0\n v_mov_b32 v2, v3",
              {{61, kOld}, {62, 162}});
}

TEST(Dpp, Patterns) {
  ExpectLanes("v_mov_b32_dpp v2, v3 quad_perm:[2,3,0,0]",
              {{4, 106}, {5, 107}, {7, 104}});
  ExpectLanes("v_mov_b32_dpp v2, v3 row_shl:2",
              {{16, 118}, {29, 131}, {30, kOld}});
  ExpectLanes("v_mov_b32_dpp v2, v3 row_shr:2", {{17, kOld}, {18, 116}});
  ExpectLanes("v_mov_b32_dpp v2, v3 row_ror:2", {{17, 131}, {18, 116}});
  ExpectLanes("v_mov_b32_dpp v2, v3 wave_shr:1", {{0, kOld}, {16, 115}});
  ExpectLanes("v_mov_b32_dpp v2, v3 row_half_mirror", {{9, 114}});
  ExpectLanes("v_mov_b32_dpp v2, v3 row_bcast:15 row_mask:0xa",
              {{16, 115}, {32, kOld}, {63, 147}});
  ExpectLanes("v_mov_b32_dpp v2, v3 row_bcast:31 row_mask:0xc",
              {{31, kOld}, {32, 131}, {63, 131}});
}

TEST(Dpp, MissingAndDisabledLanes) {
  ExpectLanes("v_add_u32_dpp v2, v3, v0 row_shr:1 bound_ctrl:1",
              {{16, 16}, {17, 133}});
  ExpectLanes("v_mov_b32_dpp v2, v3 row_mirror bank_mask:0x2",
              {{3, kOld}, {4, 111}, {20, 127}});
  ExpectLanes("s_mov_b64 exec, 6\n v_mov_b32_dpp v2, v3 row_shr:1",
              {{1, kOld}, {2, 101}});
}

TEST(CrossLane, ScalarAccessToLanes) {
  ExpectLanes(
      "s_mov_b64 exec, 12\n v_readfirstlane_b32 s20, v3\n v_mov_b32 v2, s20",
      {{3, 102}});
  ExpectLanes(
      "s_mov_b64 exec, 0\n v_readlane_b32 s20, v3, 40\n v_writelane_b32 v2, "
      "s20, 7",
      {{6, kOld}, {7, 140}});
  ExpectLanes("v_mbcnt_lo_u32_b32 v2, -1, 0\n v_mbcnt_hi_u32_b32 v2, 5, v2",
              {{9, 9}, {33, 33}, {63, 34}});
}

TEST(CrossLane, Permutes) {
  ExpectLanes("ds_bpermute_b32 v2, v1, v3 offset:8", {{0, 102}, {63, 101}});
  ExpectLanes("s_mov_b64 exec, 3\n ds_bpermute_b32 v2, v1, v3 offset:4",
              {{0, 101}, {1, 0}, {2, kOld}});
  ExpectLanes("ds_permute_b32 v2, v1, v3 offset:8", {{0, 162}, {2, 100}});
  ExpectLanes("ds_swizzle_b32 v2, v3 offset:swizzle(SWAP,16)",
              {{1, 117}, {50, 134}});
  ExpectLanes("ds_swizzle_b32 v2, v3 offset:swizzle(QUAD_PERM,3,2,1,1)",
              {{8, 111}, {11, 109}});
}

}  // namespace
}  // namespace tileproof::sim
