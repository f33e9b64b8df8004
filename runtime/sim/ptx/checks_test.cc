// Each check stops a wrong kernel, and lets its right twin run.

#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/sim/ptx/test_kernel.h"

namespace tileproof::sim::ptx {
namespace {

using ::testing::HasSubstr;

// The body has a "?" where the twins differ.
void ExpectTwins(std::string_view body, std::string_view right,
                 std::string_view wrong, std::string_view error,
                 const TestLaunch& launch = {}) {
  SCOPED_TRACE(body);
  EXPECT_EQ(ErrorOf(absl::StrReplaceAll(body, {{"?", right}}), launch), "");
  EXPECT_THAT(ErrorOf(absl::StrReplaceAll(body, {{"?", wrong}}), launch),
              HasSubstr(error));
}

TEST(ChecksTest, SaysWhereItStopped) {
  EXPECT_EQ(ErrorOf("\n  st.global.b32 \t[%out+4], 0;", {.threads = 40}),
            "cuLaunchKernel failed with CUDA_ERROR_ILLEGAL_ADDRESS: an illegal "
            "memory access was encountered: out of bounds: writes 4 bytes at "
            "offset 160 of an allocation of 160 bytes (kernel test, "
            "'st.global.b32 [%out+4], 0' at line 5, workgroup (0, 0, 0), warp "
            "1, lane 7)");
}

TEST(ChecksTest, WhatIsNotModelled) {
  ExpectTwins("? wgmma.fence.sync.aligned;", "ret;", "",
              "unknown opcode: wgmma is not modelled");
  ExpectTwins("add?.s32 %r0, 1, 2;", "", ".cc", "it has .cc");
  ExpectTwins("add.s32 %r0, 1?;", ", 2", "", "too few operands");
  ExpectTwins("add.s32 %r0, 1, 2?;", "", ", 3", "too many operands");
  ExpectTwins("add.s32 ?, 1, 2;", "%r0", "%d0", "%d0 has 64 bits, not 32");
  ExpectTwins("add.s32 ?, 1, 2;", "%r15", "%r16", "'%r16' is no register");
  ExpectTwins("mov.b32 %r0, {1, 2?};", "", ", 3", "does not split its type");
  ExpectTwins("mov.pred %p0, ?;", "1", "{1, 1}", "does not split its type");
  ExpectTwins("bra ?; { inner: } outer:", "outer", "inner",
              "label is not defined");
  ExpectTwins("setp.eq.b32 %p0, %t, ?; @%p0 trap;", "32", "31", "trap: ");
}

TEST(ChecksTest, BadTextGivesItsLine) {
  EXPECT_THAT(ErrorOf("\nmov.b32 %r0 1;"),
              testing::EndsWith("CUDA_ERROR_INVALID_PTX: a PTX JIT compilation "
                                "failed\nline 5: expected ';', but found '1'"));
  EXPECT_THAT(ErrorOf("{"), HasSubstr("expected '}'"));
  EXPECT_THAT(ErrorOf("mov.b32 " + std::string(1'000'000, '[')),
              HasSubstr("expected an operand"));
}

TEST(ChecksTest, Launches) {
  EXPECT_THAT(ErrorOf("", {.directives = ".reqntid 64"}),
              HasSubstr("test requires blocks of 64x1x1"));
  EXPECT_THAT(ErrorOf("", {.directives = ".maxntid 4, 4"}),
              HasSubstr("test allows 16 threads, not 32"));
  EXPECT_EQ(ErrorOf("", {.shared_bytes = 227 << 10}), "");
  EXPECT_THAT(ErrorOf(".shared .b32 more;", {.shared_bytes = 227 << 10}),
              HasSubstr("at most 227 KiB"));
}

TEST(ChecksTest, UninitialisedRegisters) {
  constexpr char kStored[] = "the stored value depends on a register";
  ExpectTwins("add.s32 %r0, %t, ?; st.global.b32 [%out], %r0;", "%t", "%r1",
              kStored);
  ExpectTwins("mov.b32 %r0, {1, %h0}; st.global.? [%out], %r0;", "b16", "b32",
              kStored);
  ExpectTwins(
      "setp.lt.u32 %p0, %t, 16; @%p0 mov.b32 %r0, 1;"
      "shfl.sync.idx.b32 %r1, %r0, ?, 31, -1; st.shared.b32 [%mine], %r1;",
      "15", "16", kStored);
  ExpectTwins(
      "setp.lt.u32 %p0, %t, ?; selp.f32 %r0, 0.0, %r1, %p0;"
      "mul.f32 %r0, %r0, 0.0; st.global.b32 [%out], %r0;",
      "32", "31", kStored);
  ExpectTwins("setp.eq.b32 %p0, ?, 0; @%p0 ret;", "%t", "%r0",
              "the predicate depends");
  ExpectTwins("st.global.b32 [?], 0;", "%out", "%d0", "the address depends");
  // A block does not inherit the registers of the one before.
  ExpectTwins(
      "mov.b32 %r0, %ctaid.x; setp.le.u32 %p0, %r0, ?; @%p0 mov.b32 %r1, 0;"
      "st.shared.b32 [%mine], %r1;",
      "1", "0", kStored, {.blocks = 2});
}

TEST(ChecksTest, UninitialisedMemory) {
  ExpectTwins("st.shared.? [%mine], 0; ld.shared.b32 %r0, [%mine];", "b32",
              "b16", "uninitialised read: reads offset 2 of shared memory");
  ExpectTwins("? ld.global.b32 %r0, [%out];", "st.global.b32 [%out], 0;", "",
              "reads what was never written");
}

TEST(ChecksTest, BoundsAndAlignment) {
  ExpectTwins("st.shared.b32 [%s+?], 0;", "1020", "1024",
              "4 bytes at offset 1024 of shared memory");
  ExpectTwins("st.shared.b32 [?], 0;", "shared", "0", "at offset -1024");
  ExpectTwins("ld.param.b32 %r0, [out+?];", "4", "8", "past the parameters");
  ExpectTwins("st.shared.v2.b32 [%s+?], {0, 0};", "8", "4",
              "CUDA_ERROR_MISALIGNED_ADDRESS");
  const TestLaunch five = {.input = Words(5)};
  ExpectTwins("ld.global.v2.b32 {%r0, %r1}, [%in+?];", "8", "4", "misaligned",
              five);
  ExpectTwins("cp.async.cg.shared.global [%s], [%in+?], 16, 4;", "16", "8",
              "misaligned", five);
  ExpectTwins("cp.async.cg.shared.global [%s], [%in+16], 16, ?;", "4", "5",
              "out of bounds: reads 5 bytes at offset 16", five);
  ExpectTwins("cp.async.ca.shared.global [%s], [%in], 4, ?;", "4", "8",
              "reads 8 bytes for a copy of 4", five);
}

TEST(ChecksTest, RacesInSharedMemory) {
  const TestLaunch two_warps = {.threads = 64};
  auto reads = [](int lane_mask) {
    return absl::StrCat("xor.b32 %r1, %mine, ", 4 * lane_mask,
                        "; ld.shared.b32 %r0, [%r1];");
  };
  const std::string writes = "st.shared.b32 [%mine], %t;";
  const std::string ready = "st.shared.b32 [%mine], -1; bar.sync 0;";
  ExpectTwins(writes + "?" + reads(1), "bar.warp.sync -1;", "",
              "which lane 1 of warp 0 writes, with no barrier", two_warps);
  ExpectTwins(ready + writes + "?" + reads(32), "bar.sync 0;",
              "bar.warp.sync -1;", "which lane 0 of warp 0 reads", two_warps);
  ExpectTwins(ready + reads(1) + reads(0) + "?" + writes, "bar.warp.sync -1;",
              "", "which warp 0 reads", two_warps);
  ExpectTwins("st.shared.b32 [%s], ?;", "7", "%t", "race in shared memory");
  ExpectTwins(writes + "? ldmatrix.sync.aligned.m8n8.x1.shared.b16 %r0, [%s];",
              "barrier.sync.aligned 0;", "", "race in shared memory");
}

TEST(ChecksTest, AsynchronousCopies) {
  const TestLaunch launch = {.input = {1}};
  const std::string copy = "cp.async.ca.shared.global [%mine], [%in], 4;";
  const std::string commit = "cp.async.commit_group;";
  const std::string read = "ld.shared.b32 %r0, [%mine];";
  constexpr char kInFlight[] = "which a cp.async may still be writing";
  ExpectTwins(copy + commit + "?" + read, "cp.async.wait_group 0;",
              "bar.sync 0;", kInFlight, launch);
  ExpectTwins(copy + "? cp.async.wait_group 0;" + read, commit, "", kInFlight,
              launch);
  ExpectTwins(copy + commit + commit + "cp.async.wait_group ?;" + read, "1",
              "2", kInFlight, launch);
  ExpectTwins(copy + "? st.shared.b32 [%mine], 2;", "cp.async.wait_all;", "",
              kInFlight, launch);
  ExpectTwins(
      copy + "bar.sync 0; cp.async.wait_all; ? ld.shared.b32 %r0, [%s];",
      "bar.sync 0;", "", "race in shared memory", launch);
  ExpectTwins(
      "st.shared.b32 [%mine], 0; bar.sync 0; ld.shared.b32 %r0, [%s]; ?" + copy,
      "bar.sync 0;", "", "race in shared memory", launch);
}

TEST(ChecksTest, RacesInGlobalMemory) {
  ExpectTwins(
      "mov.b32 %r0, %ctaid.x; setp.le.u32 %p0, %r0, ?;"
      "@%p0 st.global.b32 [%out], 0;",
      "0", "1", "writes what another workgroup writes", {.blocks = 2});
  ExpectTwins("st.global.b32 [%out], 0; ld.global?.b32 %r0, [%out];", "", ".nc",
              "reads through the read-only cache");
}

TEST(ChecksTest, Divergence) {
  for (const std::string instruction :
       {"bar.sync 0;", "shfl.sync.bfly.b32 %r0, %t, 1, 31, -1;",
        "ldmatrix.sync.aligned.m8n8.x1.shared.b16 %r0, [%s];",
        "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%r0, %r1, %r2, %r3},"
        "{%t, %t}, {%t}, {%t, %t, %t, %t};"}) {
    const std::string start =
        "st.shared.b32 [%mine], 0; bar.sync 0; setp.lt.u32 %p0, %t, ?;";
    constexpr char kError[] =
        "lanes 0x000000ff run it without lanes 0xffffff00";
    ExpectTwins(absl::StrCat(start, "@%p0 ", instruction), "32", "8", kError);
    ExpectTwins(absl::StrCat(start, "@!%p0 bra end;", instruction, "end: ret;"),
                "32", "8", kError);
  }
  const TestLaunch two_warps = {.threads = 64};
  ExpectTwins("setp.ge.u32 %p0, %t, ?; @%p0 ret; bar.sync 0;", "64", "32",
              "warp 1 ended without reaching the barrier", two_warps);
  ExpectTwins("setp.ge.u32 %p0, %t, ?; @%p0 bar.sync 0;\n@!%p0 bar.sync 0;",
              "64", "32", "warp 1 waits at the barrier of line 4", two_warps);
}

TEST(ChecksTest, Runaway) {
  setenv("TILEPROOF_SIM_MAX_INSTRUCTIONS", "1000", /*replace=*/1);
  ExpectTwins("again: bra ?; end:", "end", "again",
              "runaway kernel: the workgroup has run 1000 instructions");
  unsetenv("TILEPROOF_SIM_MAX_INSTRUCTIONS");
}

}  // namespace
}  // namespace tileproof::sim::ptx
