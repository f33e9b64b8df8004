// Each instruction that acts on one lane, at the edges that the ISA spells out.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "runtime/sim/ptx/test_kernel.h"

namespace tileproof::sim::ptx {
namespace {

using Cases = std::initializer_list<std::pair<std::string_view, uint64_t>>;

// Each case leaves its result in the one of %p0, %h0, %r0 and %d0 that it
// names.
void Expect(Cases cases) {
  for (const auto& [code, expected] : cases) {
    auto names = [&](const char* name) { return code.find(name) != code.npos; };
    const char* widen = names("%p0")   ? "selp.u64 %d0, 1, 0, %p0;"
                        : names("%h0") ? "cvt.u64.u16 %d0, %h0;"
                        : names("%r0") ? "cvt.u64.u32 %d0, %r0;"
                                       : "";
    const absl::StatusOr<Words> words =
        RunPtx(absl::StrCat(code, ";", widen, "st.global.b64 [%out], %d0;"),
               {.threads = 1, .words = 2});
    EXPECT_TRUE(words.ok()) << code << ": " << words.status();
    if (!words.ok()) continue;
    EXPECT_EQ((*words)[0] | uint64_t{(*words)[1]} << 32, expected) << code;
  }
}

TEST(LanewiseTest, Integers) {
  Expect({
      {"add.s16 %h0, 0x7fff, 2", 0x8001},
      {"add.s16x2 %r0, 0x0001ffff, 0x00020002", 0x0003'0001},
      {"sub.s64 %d0, 0, 1", ~0ull},
      {"neg.s32 %r0, 5", 0xffff'fffb},
      {"abs.s16 %h0, -5", 5},
      {"mul.lo.s32 %r0, 0x10001, 0x10001", 0x0002'0001},
      {"mul.hi.s32 %r0, -2, 3", 0xffff'ffff},
      {"mul.hi.u32 %r0, -2, 3", 2},
      {"mul.hi.u64 %d0, -1, -1", ~1ull},
      {"mul.hi.s64 %d0, -1, -1", 0},
      {"mul.wide.s16 %r0, -2, 3", 0xffff'fffa},
      {"mul.wide.u32 %d0, -1, 2", 0x1'ffff'fffe},
      {"mad.wide.s32 %d0, -1, 2, 0x100000000", 0xffff'fffe},
      {"mad.hi.u16 %h0, 0x8000, 4, 1", 3},
      {"div.s32 %r0, -7, 2", 0xffff'fffd},
      {"div.u32 %r0, -7, 2", 0x7fff'fffc},
      {"div.s64 %d0, 0x8000000000000000, -1", 1ull << 63},
      {"rem.s16 %h0, -7, 2", 0xffff},
      {"min.s32 %r0, -1, 1", 0xffff'ffff},
      {"min.u64 %d0, -1, 1", 1},
      {"max.s16x2 %r0, 0xffff0005, 0x00018000", 0x0001'0005},
      {"min.relu.s32 %r0, -1, 1", 0},
      {"setp.lt.s64 %p0, -1, 0", 1},
      {"setp.lt.u64 %p0, -1, 0", 0},
      {"setp.ne.b16 %p0, -1, 0xffff", 0},
      {"setp.hs.u32 %p0, 3, 3", 1},
      {"dp4a.s32.u32 %r0, 0x01ff0203, 0x01ff0101, 1000", 751},
      {"dp2a.hi.s32.s32 %r0, 0xffff0002, 0x03040000, 0", 5},
  });
}

TEST(LanewiseTest, Bits) {
  Expect({
      {"mov.b32 %r0, {1, 2}", 0x0002'0001},
      {"mov.b64 {_, %r0}, 0x500000007", 5},
      {"mov.b64 %d0, {1, 2, 3, 4}", 0x0004'0003'0002'0001},
      {"mov.pred %p1, -1; not.pred %p0, %p1", 0},
      {"{ .reg .b32 %r1; mov.b32 %r1, 010; } mov.b32 %r1, 0b11;"
       "{ .reg .b32 x; mov.b32 x, %r1; xor.b32 %r2, x, 1U; } mov.b32 %r0, %r2",
       2},
      {"lop3.b32 %r0, 0xf0, 0xcc, 0xaa, 0x1e", 0x1e},
      {"shl.b32 %r0, 1, 32", 0},
      {"shl.b64 %d0, 1, 63", 1ull << 63},
      {"shr.s16 %h0, 0x8000, 100", 0xffff},
      {"shr.u16 %h0, 0x8000, 15", 1},
      {"shf.l.wrap.b32 %r0, 0x80000000, 1, 33", 3},
      {"shf.r.clamp.b32 %r0, 5, 7, 33", 7},
      {"bfe.s32 %r0, 0x0f00, 8, 4", 0xffff'ffff},
      {"bfe.u32 %r0, 0xf0000000, 28, 8", 15},
      {"bfe.s32 %r0, 0x80000000, 40, 1", 0xffff'ffff},
      {"bfe.s32 %r0, -1, 4, 0", 0},
      {"bfi.b32 %r0, 0xabc, 0xffffffff, 8, 8", 0xffff'bcff},
      {"szext.wrap.s32 %r0, 0x18, 36", 0xffff'fff8},
      {"prmt.b32 %r0, 0x33221100, 0x77669544, 0xd520", 0xff95'2200},
      {"popc.b64 %r0, -1", 64},
      {"clz.b32 %r0, 0", 32},
      {"clz.b64 %r0, 1", 63},
      {"brev.b32 %r0, 3", 0xc000'0000},
  });
}

TEST(LanewiseTest, Floats) {
  Expect({
      {"add.rn.f32 %r0, 0f3F800000, 0f33800000", 0x3f80'0000},
      {"add.rp.f32 %r0, 0f3F800000, 0f00000001", 0x3f80'0001},
      {"sub.rz.f32 %r0, 0f3F800000, 0f00000001", 0x3f7f'ffff},
      {"sub.rm.f32 %r0, 1.0, 1.0", 0x8000'0000},
      {"sub.f32 %r0, 0f7F800000, 0f7F800000", 0x7fff'ffff},
      {"sub.f64 %d0, 1.0, 3.0", 0xc000'0000'0000'0000},
      {"add.f32 %r0, 0f00000001, 0f00000001", 2},
      {"add.ftz.f32 %r0, 0f00000001, 0f00000001", 0},
      {"mul.sat.f32 %r0, 2.0, 3.0", 0x3f80'0000},
      {"mul.rz.f32 %r0, 0f7F000000, 4.0", 0x7f7f'ffff},
      {"fma.rn.f32 %r0, 0f3F800001, 0f3F800001, 0fBF800002", 0x2880'0000},
      {"fma.rn.f64 %d0, 2.0, 3.0, -4.0", 0x4000'0000'0000'0000},
      {"div.rn.f32 %r0, 1.0, 3.0", 0x3eaa'aaab},
      {"sqrt.rn.f64 %d0, 4.0", 0x4000'0000'0000'0000},
      {"rcp.rn.f32 %r0, 0f80000000", 0xff80'0000},
      {"ex2.approx.ftz.f32 %r0, -130.0", 0},
      {"min.f32 %r0, 0f00000000, 0f80000000", 0x8000'0000},
      {"max.f32 %r0, 0f80000000, 0f00000000", 0},
      {"max.f32 %r0, 0f7FC00000, 1.0", 0x3f80'0000},
      {"max.NaN.f32 %r0, 1.0, 0f7FC00000", 0x7fff'ffff},
      {"copysign.f32 %r0, -1.0, 2.0", 0xc000'0000},
      {"setp.ne.f32 %p0, 0f7FC00000, 1.0", 0},
      {"setp.neu.f32 %p0, 0f7FC00000, 1.0", 1},
      {"setp.nan.f64 %p0, 1.0, 1.0", 0},
      {"setp.ge.f32 %p0, 0f80000000, 0f00000000", 1},
  });
}

TEST(LanewiseTest, Halves) {
  Expect({
      {"mov.b32 %r1, 0x3c004000; add.rn.f16x2 %r0, %r1, %r1", 0x4000'4400},
      {"mov.b32 %r1, 0x3f80c000; neg.bf16x2 %r0, %r1", 0xbf80'4000},
      {"mov.b16 %h1, 0x7bff; add.rn.f16 %h0, %h1, %h1", 0x7c00},
      {"mov.b16 %h1, 0xbc00; fma.rn.relu.f16 %h0, %h1, %h1, %h1", 0},
      // The product is a tie, which the tiny addend breaks.
      {"mov.b16 %h1, 0x3f88; mov.b16 %h2, 1; fma.rn.bf16 %h0, %h1, %h1, %h2",
       0x3f91},
      {"mov.b32 %r1, 0x3c000000; mov.b32 %r2, 0; "
       "setp.gt.f16x2 %p1|%p0, %r1, %r2",
       1},
  });
}

TEST(LanewiseTest, Conversions) {
  Expect({
      {"mov.b32 %r1, 0x180; cvt.s32.s8 %r0, %r1", 0xffff'ff80},
      {"cvt.s64.s32 %d0, -2", ~1ull},
      {"cvt.u64.s32 %d0, -2", ~1ull},
      {"cvt.u16.u64 %h0, 0x12345", 0x2345},
      {"cvt.sat.u8.s32 %h0, -3", 0},
      {"cvt.sat.s8.u32 %h0, 300", 127},
      {"cvt.rn.f32.s64 %r0, 0x4000004000000001", 0x5e80'0001},
      {"cvt.rz.f32.u32 %r0, -1", 0x4f7f'ffff},
      {"cvt.rn.f16.s32 %h0, -65520", 0xfc00},
      {"cvt.rn.f64.u64 %d0, -1", 0x43f0'0000'0000'0000},
      {"cvt.rzi.s32.f32 %r0, -2.75", 0xffff'fffe},
      {"cvt.rzi.s16.f32 %h0, 0f7F800000", 0x7fff},
      {"cvt.rzi.u32.f32 %r0, -2.0", 0},
      {"cvt.rzi.s32.f32 %r0, 0f7FC00000", 0},
      {"cvt.rzi.s64.f32 %d0, 0f7FC00000", 1ull << 63},
      {"cvt.rni.f32.f32 %r0, 2.5", 0x4000'0000},
      {"cvt.rmi.f64.f64 %d0, -0.25", 0xbff0'0000'0000'0000},
      {"cvt.rn.f16.f32 %h0, 0f33000000", 0},
      {"cvt.rn.f16.f32 %h0, 0f33000001", 1},
      {"cvt.rn.f16.f64 %h0, 0d3FF0020000000001", 0x3c01},
      {"cvt.rn.bf16.f32 %h0, 0f3F818000", 0x3f82},
      {"cvt.rn.bf16.f32 %h0, 0fFFC00000", 0x7fff},
      {"cvt.rn.f16x2.f32 %r0, 1.0, 2.0", 0x3c00'4000},
      {"mov.b16 %h1, 0x8001; cvt.f32.f16 %r0, %h1", 0xb380'0000},
      {"cvt.rn.f32.f64 %r0, 0d0000000000000001", 0},
  });
}

}  // namespace
}  // namespace tileproof::sim::ptx
