// Scalar and vector arithmetic, on values worked out from the ISA's
// definitions.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/sim/test_kernel.h"

namespace tileproof::sim {
namespace {

// The inputs start at v4 and at s24. The result is v[2:3] or s[20:21], which
// start at 0x5555aaaa and zero. The flag is lane 0 of VCC, or SCC, and starts
// clear.
struct Case {
  std::string_view code;
  std::vector<uint32_t> inputs;
  uint64_t result;
  bool flag = false;
};
constexpr uint32_t kUntouched = 0x5555aaaa;

// All cases go into one kernel. `finish` gathers v[2:3], and the flag in v4.
void ExpectResults(const std::vector<Case>& cases, std::string_view finish,
                   TestOptions options = {}) {
  std::string kernel;
  for (size_t i = 0; i < cases.size(); ++i) {
    absl::StrAppendFormat(&kernel, R"(
      s_mov_b64 s[20:21], %#x
      v_mov_b64 v[2:3], s[20:21]
      s_and_b64 vcc, 0, 0
    )",
                          kUntouched);
    for (size_t n = 0; n < cases[i].inputs.size(); ++n) {
      absl::StrAppendFormat(&kernel,
                            "s_mov_b32 s%1$d, %3$#x\n v_mov_b32 v%2$d, s%1$d\n",
                            24 + n, 4 + n, cases[i].inputs[n]);
    }
    absl::StrAppend(
        &kernel, cases[i].code, "\n", finish,
        "\n global_store_dwordx3 v1, v[2:4], s[10:11] offset:", 12 * i, "\n");
  }
  options.workgroup = {1, 1, 1};
  options.output_words = 3 * cases.size();
  const std::vector<uint32_t> output = OutputOf(kernel, options);
  for (size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(absl::StrFormat(
                  "%#x", output[3 * i] | uint64_t{output[3 * i + 1]} << 32),
              absl::StrFormat("%#x", cases[i].result))
        << cases[i].code;
    EXPECT_EQ(output[3 * i + 2], cases[i].flag) << cases[i].code;
  }
}

void ExpectScalar(const std::vector<Case>& cases) {
  ExpectResults(cases,
                "v_mov_b64 v[2:3], s[20:21]\n s_cselect_b32 s20, 1, 0\n "
                "v_mov_b32 v4, s20");
}

void ExpectVector(const std::vector<Case>& cases,
                  const TestOptions& options = {}) {
  ExpectResults(cases, "v_cndmask_b32_e64 v4, 0, 1, vcc", options);
}

TEST(ScalarAlu, Arithmetic) {
  ExpectScalar({
      {"s_add_u32 s20, s24, 2", {0xffffffff}, 1, true},
      {"s_add_i32 s20, s24, 2", {0xffffffff}, 1},
      {"s_add_i32 s20, s24, 1", {0x7fffffff}, 0x80000000, true},
      {"s_sub_u32 s20, 1, 2", {}, 0xffffffff, true},
      {"s_add_u32 s20, -1, 1\n s_addc_u32 s21, 3, 4", {}, 0x8'00000000},
      {"s_sub_u32 s20, 0, 1\n s_subb_u32 s21, 4, 4", {}, ~uint64_t{0}, true},
      {"s_mul_i32 s20, -3, 5", {}, 0xfffffff1},
      {"s_mul_hi_u32 s20, -3, 5", {}, 4},
      {"s_mul_hi_i32 s20, -3, 5", {}, 0xffffffff},
      {"s_min_i32 s20, -1, 1", {}, 0xffffffff, true},
      {"s_min_u32 s20, -1, 1", {}, 1},
      {"s_abs_i32 s20, -7", {}, 7, true},
      {"s_lshl2_add_u32 s20, 3, 1", {}, 13},
      {"s_movk_i32 s20, 0x8000", {}, 0xffff8000},
      {"s_addk_i32 s20, 0xffff", {}, kUntouched - 1},
      {"s_mulk_i32 s20, 2", {}, 0xaaab5554},
  });
}

TEST(ScalarAlu, BitsAndCompares) {
  ExpectScalar({
      {"s_mov_b64 s[20:21], -2", {}, ~uint64_t{1}},
      {"s_mov_b64 s[20:21], 0x80000000", {}, 0x80000000},
      {"s_mov_b64 s[20:21], 1.0", {}, 0x3ff00000'00000000},
      {"s_lshl_b32 s20, 1, 33", {}, 2, true},
      {"s_lshl_b64 s[20:21], 1, 33", {}, 0x2'00000000, true},
      {"s_ashr_i64 s[20:21], s[24:25], 36",
       {0, 0x80000000},
       0xffffffff'f8000000,
       true},
      {"s_andn2_b32 s20, 12, 10", {}, 4, true},
      {"s_xnor_b32 s20, -1, 0", {}, 0},
      {"s_bfe_u32 s20, s24, 0x80004", {0xabcd}, 0xbc, true},
      {"s_bfe_i32 s20, s24, 0x80004", {0xabcd}, 0xffffffbc, true},
      {"s_bfe_i64 s[20:21], s[24:25], 0x200000",
       {0x80000000, 7},
       0xffffffff'80000000,
       true},
      {"s_bfm_b32 s20, 3, 4", {}, 0x70},
      {"s_brev_b32 s20, 6", {}, 0x60000000},
      {"s_ff1_i32_b32 s20, 0", {}, 0xffffffff},
      {"s_flbit_i32_b64 s20, 1", {}, 63},
      {"s_flbit_i32 s20, -2", {}, 31},
      {"s_pack_lh_b32_b16 s20, s24, s25", {0x11112222, 0x33334444}, 0x33332222},
      {"s_cmp_lt_i32 -1, 0", {}, kUntouched, true},
      {"s_cmp_lt_u32 -1, 0", {}, kUntouched},
      {"s_cmpk_eq_i32 s24, 0xffff", {0xffffffff}, kUntouched, true},
      {"s_cmpk_eq_u32 s24, 0xffff", {0xffffffff}, kUntouched},
      {"s_cmp_lg_u64 s[24:25], 0", {0, 1}, kUntouched, true},
      {"s_andn2_saveexec_b64 s[22:23], 7\n s_mov_b64 s[20:21], exec\n "
       "s_mov_b64 exec, s[22:23]",
       {},
       6,
       true},
  });
}

TEST(VectorAlu, IntegerArithmetic) {
  ExpectVector({
      {"v_subrev_u32 v2, 3, v4", {10}, 7},
      {"v_sub_u32_e64 v2, 3, v4 clamp", {10}, 0},
      {"v_add_i32 v2, v4, 5 clamp", {0x7ffffffe}, 0x7fffffff},
      {"v_add_co_u32 v2, vcc, -1, v4", {2}, 1, true},
      {"v_sub_co_u32 v2, vcc, 0, v4\n v_subb_co_u32 v3, vcc, 5, v4, vcc",
       {1},
       0x3'ffffffff},
      {"v_mul_hi_u32 v2, v4, v4", {0xffffffff}, 0xfffffffe},
      {"v_mul_u32_u24 v2, 2, v4", {0xff800000}, 0x1000000},
      {"v_mul_i32_i24 v2, 2, v4", {0x00800000}, 0xff000000},
      {"v_mad_u64_u32 v[2:3], vcc, v4, 2, -1", {0x80000000}, 0xffffffff, true},
      {"v_mad_i64_i32 v[2:3], s[22:23], v4, 2, 1", {0xffffffff}, ~uint64_t{0}},
      {"v_lshl_add_u64 v[2:3], v[4:5], 2, s[26:27]",
       {0x40000001, 0, 1, 1},
       0x2'00000005},
      {"v_add_lshl_u32 v2, 1, 2, 4", {}, 48},
      {"v_xad_u32 v2, 6, 3, 1", {}, 6},
      {"v_med3_i32 v2, -5, 9, 2", {}, 2},
      {"v_dot4_i32_i8 v2, v4, v5, 10", {0xff020304, 0x05060708}, 70},
      {"v_add_u16 v2, v4, v4", {0x1234ffff}, 0xfffe},
      {"v_mad_u16 v2, v4, 2, 1 op_sel:[1,0,0,1]", {0x00030009}, 0x0007aaaa},
  });
}

TEST(VectorAlu, BitsAndCompares) {
  ExpectVector({
      {"v_ashrrev_i16 v2, 17, v4", {0x8000}, 0xc000},
      {"v_lshrrev_b64 v[2:3], 4, v[4:5]", {0, 0x21}, 0x2'10000000},
      {"v_bfe_i32 v2, v4, 4, 4", {0x80}, 0xfffffff8},
      {"v_bfe_u32 v2, -1, 4, 32", {}, 0},
      {"v_bfi_b32 v2, 15, v4, v5", {0x12, 0x34}, 0x32},
      {"v_alignbit_b32 v2, v4, v5, 8", {0x11, 0x22334455}, 0x11223344},
      {"v_perm_b32 v2, v4, v5, v6",
       {0x77665544, 0x33221100, 0x07040301},
       0x77443311},
      {"v_perm_b32 v2, v4, v5, v6", {0, 0x8000, 0x0d0c0908}, 0xff0000ff},
      {"v_ffbh_u32 v2, 1", {}, 31},
      {"v_cmp_lt_i64 vcc, v[4:5], v[6:7]",
       {5, 0x80000000, 0, 0},
       kUntouched,
       true},
      {"v_cmp_lt_u64 vcc, v[4:5], v[6:7]", {5, 0x80000000, 0, 0}, kUntouched},
      {"v_cmp_lg_f32 vcc, 0, v4", {0x7fc00000}, kUntouched},
      {"v_cmp_neq_f32 vcc, 0, v4", {0x7fc00000}, kUntouched, true},
      {"v_cmp_class_f32_e64 vcc, v4, 16", {0x80000001}, kUntouched, true},
      {"v_cmp_eq_f16 vcc, 0.5, v4\n v_cndmask_b32 v2, 7, v4, vcc",
       {0x3800},
       0x3800,
       true},
  });
}

TEST(VectorAlu, Floats) {
  ExpectVector({
      {"v_add_f32_e64 v2, -|v4|, 0.5", {0xc0000000}, 0xbfc00000},
      {"v_add_f32_e64 v2, 1.0, 1.0 clamp", {}, 0x3f800000},
      // (1 + 2^-23)(1 - 2^-23) - 1 is -2^-46 only when fused.
      {"v_fma_f32 v2, v4, v5, -1.0", {0x3f800001, 0x3f7ffffe}, 0xa8800000},
      {"v_mov_b32 v2, 1.0\n v_fmac_f32 v2, 2.0, v4", {0x40400000}, 0x40e00000},
      {"v_fmamk_f32 v2, v4, 0x40400000, v5",
       {0x40000000, 0x3f800000},
       0x40e00000},
      {"v_max_f32 v2, 1.0, v4", {0x7fc00000}, 0x3f800000},
      {"v_min_f32 v2, 0, v4", {0x80000000}, 0x80000000},
      {"v_rcp_f32 v2, 4.0", {}, 0x3e800000},
      {"v_rcp_f32 v2, v4", {0x00400000}, 0x7f800000},
      {"v_exp_f32 v2, -2.0", {}, 0x3e800000},
      {"v_ldexp_f32 v2, 1.0, -2", {}, 0x3e800000},
      {"v_rndne_f32 v2, v4", {0x40200000}, 0x40000000},
      {"v_mul_f32 v2, 1.0, v4", {1}, 1},
      {"v_add_f16 v2, 1.0, v4", {0x12344000}, 0x4200},
      {"v_fma_f16 v2, v4, 2.0, v4", {0x4000}, 0x55554600},
      {"v_add_f64 v[2:3], -v[4:5], 0.5", {0, 0x40000000}, 0xbff80000'00000000},
      {"v_trunc_f64 v[2:3], 0x40040000", {}, 0x40000000'00000000},
  });
}

TEST(VectorAlu, DescriptorMayFlushDenormals) {
  ExpectVector({{"v_mul_f32 v2, 4.0, v4", {0x00400000}, 0},
                {"v_mul_f32 v2, -0.5, v4", {0x00800000}, 0x80000000},
                {"v_mov_b32 v2, v4", {1}, 1}},
               {.descriptor = ".amdhsa_float_denorm_mode_32 0"});
}

TEST(VectorAlu, Conversions) {
  ExpectVector({
      {"v_cvt_f16_f32 v2, v4", {0x3f801000}, 0x3c00},  // A tie goes to even.
      {"v_cvt_f16_f32 v2, v4", {0x3f803000}, 0x3c02},
      {"v_cvt_pkrtz_f16_f32 v2, v4, v5", {0x3f803000, 0x7f000000}, 0x7bff3c01},
      {"v_cvt_f32_f16 v2, v4", {0x0001}, 0x33800000},
      {"v_cvt_u32_f32 v2, -1.0", {}, 0},
      {"v_cvt_u32_f32 v2, v4", {0x4f800000}, 0xffffffff},
      {"v_cvt_i32_f32 v2, v4", {0xbfc00000}, 0xffffffff},
      {"v_cvt_i32_f32 v2, v4", {0x7fc00000}, 0},
      {"v_cvt_f32_u32 v2, -1", {}, 0x4f800000},
      {"v_cvt_f32_ubyte2 v2, v4", {0x11032233}, 0x40400000},
      {"v_pack_b32_f16 v2, v4, 1.0 op_sel:[1,0,0]", {0x40001111}, 0x3c004000},
  });
}

TEST(VectorAlu, DivisionSequence) {
  constexpr std::string_view kDivide = R"(
    v_div_scale_f32 v6, s[22:23], v5, v5, v4
    v_rcp_f32 v7, v6
    v_fma_f32 v8, -v6, v7, 1.0
    v_fmac_f32 v7, v8, v7
    v_div_scale_f32 v8, vcc, v4, v5, v4
    v_mul_f32 v9, v8, v7
    v_fma_f32 v10, -v6, v9, v8
    v_fmac_f32 v9, v10, v7
    v_fma_f32 v6, -v6, v9, v8
    v_div_fmas_f32 v6, v6, v7, v9
    v_div_fixup_f32 v2, v6, v5, v4)";
  ExpectVector({
      {kDivide, {0x3f800000, 0x40400000}, 0x3eaaaaab},        // 1 / 3
      {kDivide, {0x7e800000, 0x40400000}, 0x7daaaaab, true},  // 2^126 / 3
      {kDivide, {0x3f800000, 0x7f000000}, 0x00400000, true},  // 1 / 2^127
      {kDivide, {0x00000003, 0x00000002}, 0x3fc00000},        // Denormals.
      {kDivide, {0xbf800000, 0}, 0xff800000},                 // -1 / 0
  });
}

TEST(VectorAlu, Sdwa) {
  ExpectVector({
      {"v_add_u32_sdwa v2, v4, sext(v4) src0_sel:WORD_1 src1_sel:BYTE_0",
       {0x800000ff},
       0x7fff},
      {"v_mov_b32_sdwa v2, v4 dst_sel:BYTE_1 dst_unused:UNUSED_PAD",
       {0x1280},
       0x8000},
      {"v_mov_b32_sdwa v2, v4 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT",
       {0x1280},
       0xffff8000},
      {"v_mov_b32_sdwa v2, v4 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE",
       {0x1280},
       0x555580aa},
      {"v_cvt_f32_f16_sdwa v2, -v4 src0_sel:WORD_1", {0x40003c00}, 0xc0000000},
      {"v_cmp_eq_u32_sdwa vcc, v4, v5 src0_sel:BYTE_3",
       {0x07000000, 7},
       kUntouched,
       true},
  });
}

TEST(VectorAlu, PackedAndMixed) {
  ExpectVector({
      {"v_pk_add_u16 v2, v4, v5", {0x0001ffff, 0x00100002}, 0x00110001},
      {"v_pk_mul_f16 v2, v4, 2.0 op_sel_hi:[1,0]", {0x40003c00}, 0x44004000},
      {"v_pk_add_f16 v2, v4, v4 op_sel:[1,0] neg_hi:[0,1]",
       {0x40003c00},
       0x00004200},
      {"v_pk_add_f32 v[2:3], v[4:5], 1.0 op_sel_hi:[1,0]",
       {0x3f800000, 0x40000000},
       0x40400000'40000000},
      {"v_pk_mul_f32 v[2:3], v[4:5], s[24:25] op_sel:[1,0] neg_lo:[1,0]",
       {0x3f800000, 0x40000000},
       0x40800000'c0000000},
      {"v_pk_mov_b32 v[2:3], v[4:5], v[6:7] op_sel:[1,0]",
       {1, 2, 3, 4},
       0x3'00000002},
      {"v_fma_mix_f32 v2, v4, v4, 1.0 op_sel:[1,0,0] op_sel_hi:[1,1,0]",
       {0x40004200},
       0x40e00000},
      {"v_fma_mixhi_f16 v2, 2.0, 2.0, v4 op_sel_hi:[0,0,1]",
       {0x3c00},
       0x4500aaaa},
  });
}

}  // namespace
}  // namespace tileproof::sim
