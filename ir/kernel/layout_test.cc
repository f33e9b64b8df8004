#include "ir/kernel/layout.h"

#include <set>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "ir/kernel/target.h"

namespace tileproof::tpk {
namespace {

using enum Level;
using ::testing::HasSubstr;

Coordinates Held(const Layout& layout, int lane, int number) {
  const Coordinates a = layout.Positions(kLane, 2)[lane];
  const Coordinates b = layout.Positions(kRegister, 2)[number];
  return {a[0] + b[0], a[1] + b[1]};
}

TEST(Layout, HoldsEachElementOnceWhateverItsSizes) {
  const Layout layout = Layout(kRegister, 1, 3) * Layout(kLane, 0, 5) *
                        Layout(kLane, 1, 2) * Layout(kRegister, 0, 2);
  std::set<Coordinates> seen;
  for (int i = 0; i < 60; ++i) seen.insert(Held(layout, i / 6, i % 6));
  EXPECT_EQ(seen.size(), 60U);
  EXPECT_EQ(*seen.rbegin(), Coordinates({9, 5}));
  EXPECT_EQ(Held(layout, 7, 4), Coordinates({7, 4}));
}

TEST(Layout, SpreadsOnlyWhatFits) {
  const Layout run(kRegister, 1, 8);
  EXPECT_EQ(run.Spread(kLane, 64, {1, 0}, {32, 48}),
            run * Layout(kLane, 1, 2) * Layout(kLane, 0, 32));
  EXPECT_FALSE(run.Spread(kLane, 64, {1, 0}, {16, 48}));
}

TEST(Layout, KeepsItsRunsWhenRepeatsAreDropped) {
  const Layout part = Layout(kLane, 0, 64) * Layout(kRegister, 1, 8);
  EXPECT_EQ(part.RepeatedTo({128, 8}).WithoutRepeats(), part);
  EXPECT_EQ(part.Run(1), 8);
  EXPECT_EQ(part.Run(0), 1);
}

// The places are those of AMD's matrix instruction calculator.
TEST(Target, HasTheLayoutsOfTheMatrixInstructions) {
  const Target& target = **FindTarget("gfx942");
  const MmaLayouts& half = target.InstructionFor("f16")->layouts;
  EXPECT_EQ(Held(half.lhs, 19, 1), Coordinates({3, 5}));
  EXPECT_EQ(Held(half.rhs, 17, 1), Coordinates({1, 5}));
  EXPECT_EQ(Held(half.accumulator, 17, 1), Coordinates({5, 1}));
  EXPECT_EQ(Held(half.accumulator, 5, 3), Coordinates({3, 5}));
  EXPECT_EQ(Held(target.InstructionFor("f32")->layouts.lhs, 53, 0),
            Coordinates({5, 3}));
}

std::string ErrorIn(const std::string& body) {
  const auto context = MakeContext();
  return std::string(
      ParseModule("func.func @f(%buffer: memref<?xf16>, %n: i32) attributes "
                  "{tpk.workgroup_size = array<i64: 64, 1, 1>} {\n"
                  "%r = tpk.range : tensor<8xi32>\n" +
                      body + "\nreturn }",
                  *context)
          .status()
          .message());
}

TEST(Verifier, SaysWhatIsWrong) {
  EXPECT_EQ(ErrorIn("%x = tpk.slice %r[4] : tensor<8xi32> to tensor<4xi32>"),
            "");
  EXPECT_THAT(
      ErrorIn("%x = tpk.slice %r[5] : tensor<8xi32> to tensor<4xi32>"),
      HasSubstr("3:6: error: 'tpk.slice' op must lie within its source"));
  EXPECT_THAT(ErrorIn("%x = tpk.join %r : tensor<8xi32> to tensor<16xi32>"),
              HasSubstr("needs 2 pieces"));
  EXPECT_THAT(ErrorIn("%x = tpk.join : tensor<8xi32> to tensor<16xi32>"),
              HasSubstr("error"));
  EXPECT_THAT(
      ErrorIn("%x = tpk.range : tensor<8xi32, #tpk.layout<lane(d0, 4)>>"),
      HasSubstr("needs a layout that spans its tile"));
  EXPECT_THAT(
      ErrorIn("%x = tpk.range : tensor<8xi32, #tpk.layout<warp(d0, 8)>>"),
      HasSubstr("expected register, lane or subgroup"));
  EXPECT_THAT(ErrorIn("%x = tpk.range : tensor<9999999999xi32>"),
              HasSubstr("needs tiles of 1 to"));
  EXPECT_THAT(ErrorIn("%x = tpk.buffer_load %buffer[%n + %r] : memref<?xf16>, "
                      "tensor<8xf32>"),
              HasSubstr("but its buffer is"));
  EXPECT_THAT(
      ErrorIn(
          "%x = tpk.shared_load %buffer[%r] : memref<?xf16>, tensor<8xf16>"),
      HasSubstr("needs a buffer that is a tpk.shared_buffer"));
}

TEST(Verifier, TakesWideAddressesAndSharedBases) {
  EXPECT_EQ(ErrorIn(R"(
      %far = arith.extsi %n : i32 to i64
      %all = arith.extsi %r : tensor<8xi32> to tensor<8xi64>
      %x = tpk.buffer_load %buffer[%far + %r]
          : memref<?xf16>, tensor<8xf16>, i64 + i32
      tpk.buffer_store %x, %buffer[%n + %all]
          : memref<?xf16>, tensor<8xf16>, i32 + i64
      %s = tpk.shared_buffer at 0 : memref<16xf16>
      tpk.shared_store %x, %s[%n + %r] : memref<16xf16>, tensor<8xf16>)"),
            "");
}

TEST(Verifier, ChecksReductions) {
  const std::string tile = "tensor<8xi32> to tensor<1xi32>";
  EXPECT_EQ(ErrorIn("%x = tpk.reduce maxs %r along 0 : " + tile), "");
  EXPECT_THAT(ErrorIn("%x = tpk.reduce addf %r along 0 : " + tile),
              HasSubstr("cannot combine"));
  EXPECT_THAT(ErrorIn("%x = tpk.reduce addi %r along 1 : " + tile),
              HasSubstr("has no dimension 1"));
  EXPECT_THAT(ErrorIn(R"(
      %y = tpk.range : tensor<2xi32, #tpk.layout<subgroup(d0, 2)>>
      %x = tpk.reduce addi %y along 0
          : tensor<2xi32, #tpk.layout<subgroup(d0, 2)>>
          to tensor<1xi32, #tpk.layout<subgroup(d0, 2)>>)"),
              HasSubstr("cannot cross subgroups"));
}

}  // namespace
}  // namespace tileproof::tpk
