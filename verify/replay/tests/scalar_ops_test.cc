#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "verify/replay/tests/harness.h"

namespace tileproof::replay {
namespace {

using ::testing::HasSubstr;

// Runs `op`, in which T is `type`, on the constants %a and %b.
std::string On(std::string_view op, std::string_view type, std::string_view a,
               std::string_view b) {
  return Values(absl::Substitute(
      "%a = arith.constant $1 : $0 %b = arith.constant $2 : $0 $3 : $0", type,
      a, b, op));
}

std::string OnBytes(std::string_view name, std::string_view flags = "") {
  return On(absl::Substitute("$0 %a, %b $1", name, flags), "vector<4xi8>",
            "dense<[7, -7, 100, -128]>", "dense<[2, 2, 100, 3]>");
}

TEST(IntegerOps, WrapAtTheirWidth) {
  EXPECT_EQ(OnBytes("arith.addi"), "9 -5 -56 -125");
  EXPECT_EQ(OnBytes("arith.subi"), "5 -9 0 125");
  EXPECT_EQ(OnBytes("arith.muli"), "14 -14 16 -128");
}

TEST(IntegerOps, BrokenFlagsGivePoison) {
  EXPECT_EQ(OnBytes("arith.addi", "overflow<nsw>"), "9 -5 ? -125");
  EXPECT_EQ(OnBytes("arith.muli", "overflow<nuw>"), "14 ? ? ?");
  EXPECT_EQ(OnBytes("arith.shli", "overflow<nsw>"), "28 -28 ? ?");
}

TEST(IntegerOps, DivisionsRoundEachTheirWay) {
  EXPECT_EQ(OnBytes("arith.divsi"), "3 -3 1 -42");
  EXPECT_EQ(OnBytes("arith.floordivsi"), "3 -4 1 -43");
  EXPECT_EQ(OnBytes("arith.ceildivsi"), "4 -3 1 -42");
  EXPECT_EQ(OnBytes("arith.divui"), "3 124 1 42");
  EXPECT_EQ(OnBytes("arith.ceildivui"), "4 125 1 43");
  EXPECT_EQ(OnBytes("arith.remsi"), "1 -1 0 -2");
  EXPECT_EQ(OnBytes("arith.remui"), "1 1 0 2");
}

TEST(IntegerOps, DivisionMayBeUndefinedEvenIfUnused) {
  EXPECT_THAT(On("arith.divsi %a, %b", "i8", "-128", "-1"), HasSubstr("by -1"));
  EXPECT_THAT(Values(R"(%a = arith.constant dense<[1, 0]> : vector<2xi8>
                        %unused = arith.remui %a, %a : vector<2xi8>
                        arith.constant 1 : i8)"),
              HasSubstr("divides by zero"));
}

TEST(IntegerOps, SignednessMatters) {
  EXPECT_EQ(OnBytes("arith.maxsi"), "7 2 100 3");
  EXPECT_EQ(OnBytes("arith.maxui"), "7 -7 100 -128");
  EXPECT_EQ(OnBytes("arith.shrsi"), "1 -2 ? -16");
  EXPECT_EQ(OnBytes("arith.shrui"), "1 62 ? 16");
  EXPECT_EQ(OnBytes("arith.cmpi sle,"), "false true true true");
  EXPECT_EQ(OnBytes("arith.cmpi ugt,"), "true true false true");
  EXPECT_EQ(OnBytes("arith.cmpi ne,"), "true true false true");
  EXPECT_EQ(OnBytes("arith.mului_extended"), "14 -14 16 -128 0 1 39 1");
}

TEST(IntegerOps, Casts) {
  constexpr char kCast[] = "%a = arith.constant -2 : i16 arith.$0";
  EXPECT_EQ(Values(With(kCast, "extsi %a : i16 to i32")), "-2");
  EXPECT_EQ(Values(With(kCast, "index_castui %a : i16 to index")), "65534");
  EXPECT_EQ(Values(With(kCast, "trunci %a overflow<nuw> : i16 to i8")), "?");
  EXPECT_EQ(Values(With(kCast, "uitofp %a : i16 to f32")), "65534.0");
}

TEST(IndexOps, AreThoseOfArith) {
  EXPECT_EQ(Values("%d = index.sub %c2, %c9 index.floordivs %d, %c2"), "-4");
  EXPECT_EQ(Values("%d = index.sub %c2, %c9 index.cmp ult(%d, %c2)"), "false");
}

TEST(FloatOps, RoundToTheirType) {
  EXPECT_EQ(On("arith.addf %a, %b", "f16", "2048.0", "1.0"), "2048.0");
  EXPECT_EQ(On("arith.addf %a, %b", "f16", "2050.0", "1.0"), "2052.0");
  EXPECT_EQ(On("arith.addf %a, %b", "bf16", "256.0", "3.0"), "260.0");
  EXPECT_EQ(On("arith.mulf %a, %b", "f16", "256.0", "256.0"), "inf");
  EXPECT_EQ(On("arith.mulf %a, %b", "f16", "0x0001", "0.5"), "0.0");
  EXPECT_EQ(On("arith.mulf %a, %b", "f8E4M3FN", "32.0", "32.0"), "nan");
}

TEST(FloatOps, FusedMultiplyAddRoundsOnce) {
  // 4097 * 4097 is 2^24 + 2^13 + 1, which an f32 does not hold.
  EXPECT_EQ(On("math.fma %a, %a, %b", "f32", "4097.0", "-16785408.0"), "1.0");
}

TEST(FloatOps, ZerosAndNan) {
  auto on = [](std::string_view name, std::string_view flags = "") {
    return On(absl::Substitute("$0 %a, %b $1", name, flags), "vector<3xf32>",
              "dense<[-0.0, 0x7FC00000, -0.0]>", "dense<[0.0, 1.0, -0.0]>");
  };
  EXPECT_EQ(on("arith.addf"), "0.0 nan -0.0");
  EXPECT_EQ(on("arith.addf", "fastmath<nnan>"), "0.0 ? -0.0");
  EXPECT_EQ(on("arith.minimumf"), "-0.0 nan -0.0");
  EXPECT_EQ(on("arith.maxnumf"), "? 1.0 -0.0");
  EXPECT_EQ(on("arith.cmpf oeq,"), "true false true");
  EXPECT_EQ(on("arith.cmpf ult,"), "false true false");
}

TEST(FloatOps, ConversionOutOfRangeIsPoison) {
  EXPECT_EQ(
      Values(R"(%a = arith.constant dense<[-1.9, 127.5, 128.0]> : vector<3xf32>
                      arith.fptosi %a : vector<3xf32> to vector<3xi8>)"),
      "-1 127 ?");
}

TEST(MathOps, Values) {
  auto on = [](std::string_view op) {
    return On(op, "vector<2xf32>", "dense<[2.5, 0.25]>", "dense<[2.0, -0.5]>");
  };
  EXPECT_EQ(on("math.round %a"), "3.0 0.0");
  EXPECT_EQ(on("math.roundeven %a"), "2.0 0.0");
  EXPECT_EQ(on("math.powf %a, %b"), "6.25 2.0");
  EXPECT_EQ(on("math.copysign %a, %b"), "2.5 -0.25");
  EXPECT_EQ(On("math.exp %a", "f32", "1.0", "0.0"), "2.7182817");
  EXPECT_EQ(On("math.ctlz %a", "i16", "5", "0"), "13");
}

TEST(Poison, FlowsOnlyThroughTheChosenSideOfASelect) {
  EXPECT_EQ(Values(R"(%p = ub.poison : vector<2xi8>
                      %a = arith.constant dense<5> : vector<2xi8>
                      %m = arith.constant dense<[true, false]> : vector<2xi1>
                      arith.select %m, %a, %p : vector<2xi1>, vector<2xi8>)"),
            "5 ?");
}

TEST(Poison, IsUndefinedAsACondition) {
  EXPECT_THAT(Values("%p = ub.poison : i1 scf.if %p { }"),
              HasSubstr("depends on poison"));
}

TEST(AffineOps, RoundDownAndUp) {
  constexpr char kApply[] = "affine.$0(%c2)[%c9]";
  EXPECT_EQ(Values(With(kApply, "apply affine_map<(i)[n] -> ((i - n) mod 4)>")),
            "1");
  EXPECT_EQ(
      Values(With(kApply, "min affine_map<(i)[n] -> ((i - n) floordiv 4, i)>")),
      "-2");
  EXPECT_EQ(Values(With(kApply, "max affine_map<(i)[n] -> (n ceildiv 4, i)>")),
            "3");
  EXPECT_EQ(
      Values(
          "affine.delinearize_index %c23 into (2, 3, 5) : index, index, index"),
      "1 1 3");
  EXPECT_EQ(Values("affine.linearize_index [%c1, %c1, %c3] by (3, 5) : index"),
            "23");
}

}  // namespace
}  // namespace tileproof::replay
