// What lanes do together, and what they move.

#include <bit>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/sim/ptx/test_kernel.h"

namespace tileproof::sim::ptx {
namespace {

using ::testing::ElementsAre;

Words Tabulate(int count, auto function) {
  Words words(count);
  for (int i = 0; i < count; ++i) words[i] = function(i);
  return words;
}

Words Output(std::string_view body, const TestLaunch& launch = {}) {
  const absl::StatusOr<Words> words = RunPtx(body, launch);
  EXPECT_EQ(words.status(), absl::OkStatus());
  return words.value_or(Words());
}

TEST(WarpTest, LanesPartAndMeetAgain) {
  // Lane t goes round t times. The odd lanes' part lies after the return.
  EXPECT_EQ(Output(R"(
      mov.b32 %r0, 0; mov.b32 %r1, %t;
    loop:
      setp.eq.b32 %p0, %r1, 0; @%p0 bra done;
      and.b32 %r2, %t, 1; setp.eq.b32 %p1, %r2, 0; @!%p1 bra odd;
    back:
      add.s32 %r0, %r0, 1; sub.s32 %r1, %r1, 1; bra loop;
    done:
      shfl.sync.bfly.b32 %r0, %r0, 1, 31, -1;
      st.global.b32 [%out], %r0; ret;
    odd:
      add.s32 %r0, %r0, 2; bra back;)"),
            Tabulate(32, [](int t) { return (t ^ 1) * (t % 2 == 0 ? 3 : 1); }));
  EXPECT_EQ(LastCounts().global_stores, 1);
}

TEST(WarpTest, Shuffles) {
  auto shuffle = [](std::string_view how) {
    return Output(absl::Substitute(
        "shfl.sync.$0, -1; @!%p0 add.s32 %r0, %r0, 100; st.b32 [%out], %r0;",
        how));
  };
  EXPECT_EQ(shuffle("up.b32 %r0|%p0, %t, 2, 0x1800"),
            Tabulate(32, [](int t) { return t % 8 < 2 ? t + 100 : t - 2; }));
  EXPECT_EQ(shuffle("down.b32 %r0|%p0, %t, 3, 31"),
            Tabulate(32, [](int t) { return t > 28 ? t + 100 : t + 3; }));
  EXPECT_EQ(shuffle("idx.b32 %r0|%p0, %t, 21, 0x101f"),
            Tabulate(32, [](int t) { return t / 16 * 16 + 5; }));
}

TEST(WarpTest, LoadsExtendAndVectorsKeepTheirOrder) {
  EXPECT_THAT(Output(R"(
      ld.global.s8 %r0, [%in+1]; ld.global.nc.u16 %r1, [%in];
      add.s64 %in, %in, 16; ld.global.v2.b32 {%r3, %r2}, [%in+-8];
      cvt.u64.u32 %d0, %s; cvta.shared.u64 %d0, %d0;
      st.v4.b32 [%d0], {%r0, %r1, %r2, %r3};
      ld.shared.v2.b64 {%d1, %d2}, [shared];
      st.global.v2.b64 [%out], {%d1, %d2};)",
                     {.threads = 1, .words = 4, .input = {0x8001, 0, 7, 8}}),
              ElementsAre(0xffff'ff80, 0x8001, 8, 7));
}

TEST(WarpTest, CopiesFillWithZeros) {
  EXPECT_THAT(Output(R"(
      mul.lo.s32 %r0, %t, 3; mad.lo.s32 %r1, %t, 4, %mine;
      setp.eq.b32 %p0, %t, 0; selp.b64 %d0, 1, %in, %p0;
      cp.async.ca.shared.global [%r1], [%d0], 8, %r0; cp.async.wait_all;
      ld.shared.b64 %d1, [%r1]; st.global.b64 [%out], %d1;)",
                     {.threads = 3, .words = 2, .input = {~0u, ~0u}}),
              ElementsAre(0, 0, 0xff'ffff, 0, ~0u, 0xffff));
}

// Shared memory holds the numbers from 0, of 16 bits each.
TEST(WarpTest, LoadsMatrices) {
  auto load = [](std::string_view modifier) {
    return Output(absl::Substitute(R"(
      mad.lo.s32 %r0, %t, 0x20002, 0x10000; st.shared.b32 [%mine], %r0;
      bar.sync 0;
      and.b32 %r1, %t, 15; mad.lo.s32 %r1, %r1, 16, %s;
      ldmatrix.sync.aligned.m8n8.x2$0.shared.b16 {%r2, %r3}, [%r1];
      st.global.b32 [%out], %r3;)",
                                   modifier),
                  {.threads = 64});
  };
  auto pair = [](int low, int high) { return low | high << 16; };
  EXPECT_EQ(load(""), Tabulate(64, [&](int t) {
              return pair(64 + t % 32 * 2, 65 + t % 32 * 2);
            }));
  EXPECT_EQ(load(".trans"), Tabulate(64, [&](int t) {
              const int first = 64 + t % 4 * 16 + t % 32 / 4;
              return pair(first, first + 8);
            }));
}

// The formulas for the places of a_i, b_i and c_i are the ISA's own.
void ExpectProduct(std::string_view types, int k, auto encode,
                   auto encode_sum) {
  const int run = k / 8;
  auto a = [](int row, int column) { return (row * 5 + column * 3) % 7 - 3; };
  auto b = [](int row, int column) {
    return (row * row + column * 2) % 11 - 5;
  };
  Words input(32 * 12);
  Words expected;
  for (int lane = 0; lane < 32; ++lane) {
    const int group = lane >> 2;
    const int first = lane % 4 * run;
    uint32_t* words = &input[12 * lane];
    for (int i = 0; i < 4 * run; ++i) {
      const int row = i % (2 * run) < run ? group : group + 8;
      const int column = first + i % run + (i >= 2 * run ? k / 2 : 0);
      words[i / run] |= encode(a(row, column)) << i % run * 32 / run;
    }
    for (int i = 0; i < 2 * run; ++i) {
      const int row = first + i % run + (i >= run ? k / 2 : 0);
      words[4 + i / run] |= encode(b(row, group)) << i % run * 32 / run;
    }
    for (int i = 0; i < 4; ++i) {
      int sum = 4 * lane + i;
      words[8 + i] = encode_sum(sum);
      for (int j = 0; j < k; ++j) {
        sum += a(i < 2 ? group : group + 8, j) * b(j, lane % 4 * 2 + (i & 1));
      }
      expected.push_back(encode_sum(sum));
    }
  }
  EXPECT_EQ(Output(absl::Substitute(R"(
      mad.wide.u32 %in, %t, 48, %in;
      ld.global.v4.b32 {%r0, %r1, %r2, %r3}, [%in];
      ld.global.v2.b32 {%r4, %r5}, [%in+16];
      ld.global.v4.b32 {%r6, %r7, %r8, %r9}, [%in+32];
      mma.sync.aligned.m16n8k$0.row.col.$1 {%r6, %r7, %r8, %r9},
          {%r0, %r1, %r2, %r3}, {%r4, %r5}, {%r6, %r7, %r8, %r9};
      st.global.v4.b32 [%out], {%r6, %r7, %r8, %r9};)",
                                    k, types),
                   {.words = 4, .input = input}),
            expected)
      << types;
}

TEST(WarpTest, MultipliesMatrices) {
  auto f32 = [](int x) {
    return std::bit_cast<uint32_t>(static_cast<float>(x));
  };
  auto f16 = [](int x) -> uint32_t {
    return std::bit_cast<uint16_t>(static_cast<_Float16>(x));
  };
  ExpectProduct("f32.f16.f16.f32", 16, f16, f32);
  ExpectProduct(
      "f32.bf16.bf16.f32", 16, [&](int x) { return f32(x) >> 16; }, f32);
  ExpectProduct(
      "s32.s8.s8.s32", 32, [](uint32_t x) { return x & 0xff; },
      [](uint32_t x) { return x; });
}

TEST(WarpTest, IntegerSumsWrapOrSaturate) {
  auto sum = [](std::string_view modifier) {
    return Output(absl::Substitute(R"(
      mma.sync.aligned.m16n8k16.row.col$0.s32.s8.s8.s32 {%r0, %r1, %r2, %r3},
          {0x01010101, 0}, {0x01010101}, {0x7ffffff8, 0, 0, 0};
      st.global.b32 [%out], %r0;)",
                                   modifier));
  };
  EXPECT_EQ(sum(""), Words(32, 0x8000'0008));
  EXPECT_EQ(sum(".satfinite"), Words(32, 0x7fff'ffff));
}

TEST(WarpTest, CountsBankConflicts) {
  auto conflicts = [](int stride, std::string_view store) {
    Output(absl::StrCat("mad.lo.s32 %r0, %t, ", stride, ", %s;", store),
           {.shared_bytes = 4096});
    return LastCounts().lds_bank_conflicts;
  };
  EXPECT_EQ(conflicts(0, "st.shared.b32 [%r0], 0;"), 0);
  EXPECT_EQ(conflicts(4, "st.shared.b32 [%r0], 0;"), 0);
  EXPECT_EQ(conflicts(128, "st.shared.b32 [%r0], 0;"), 31);
  EXPECT_EQ(conflicts(16, "st.shared.v2.b64 [%r0], {0, 0};"), 0);
  EXPECT_EQ(conflicts(32, "st.shared.v2.b64 [%r0], {0, 0};"), 4);
  EXPECT_EQ(LastCounts().lds_bytes_written, 512);
}

}  // namespace
}  // namespace tileproof::sim::ptx
