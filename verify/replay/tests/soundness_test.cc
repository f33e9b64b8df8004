// Differences that are no fault of the target, each beside one that is.

#include "gtest/gtest.h"
#include "verify/replay/tests/harness.h"

namespace tileproof::replay {
namespace {

constexpr char kFloats[] = "%a: f32, %b: f32, %x: f32";
constexpr Allowances kReassoc{.reassoc = true};
constexpr Allowances kNsz{.nsz = true};

TEST(Soundness, TheSourceMustBeDefinedBeyondTheElement) {
  constexpr char kSource[] = R"(
      scf.for %i = %c0 to $0 step %c1 {
        %unused = tensor.extract %t[%i] : tensor<1000000xi32>
      }
      arith.constant 1 : i32)";
  constexpr char kTensor[] = "%t: tensor<1000000xi32>";
  EXPECT_TRUE(
      Search(kTensor, With(kSource, "%c1000000"), "arith.constant 2 : i32"));
  EXPECT_FALSE(
      Search(kTensor, With(kSource, "%c1000001"), "arith.constant 2 : i32"));
}

TEST(Soundness, TheSourceMustNotRace) {
  constexpr char kSource[] = R"(scf.forall (%i) in (2) {
                                  memref.store %i, %m[$0] : memref<2xindex>
                                })";
  constexpr char kTarget[] = "memref.store %c9, %m[%c0] : memref<2xindex>";
  EXPECT_TRUE(Search("%m: memref<2xindex>", With(kSource, "%i"), kTarget));
  EXPECT_FALSE(Search("%m: memref<2xindex>", With(kSource, "%c0"), kTarget));
}

TEST(Soundness, PoisonMayBecomeAnythingButNotTheReverse) {
  constexpr char kWraps[] = "arith.addi %a, %a : i8";
  constexpr char kPromises[] = "arith.addi %a, %a overflow<nsw> : i8";
  EXPECT_FALSE(Search("%a: i8", kPromises, kWraps));
  const auto refuted = Search("%a: i8", kWraps, kPromises);
  ASSERT_TRUE(refuted);
  EXPECT_EQ(std::get<WrongElement>(refuted->witness).target.value, "poison");
}

TEST(Soundness, AllNansAreEqual) {
  constexpr char kBits[] = R"(%n = arith.constant $0 : f32
                              arith.bitcast %n : f32 to i32)";
  EXPECT_FALSE(Search("", "arith.constant 0x7FC00000 : f32",
                      "arith.constant 0xFFC00001 : f32"));
  EXPECT_FALSE(
      Search("", With(kBits, "0x7FC00000"), With(kBits, "0xFFC00000")));
  EXPECT_TRUE(Search("", With(kBits, "0x7F800000"), With(kBits, "0xFF800000")));
}

TEST(Soundness, ReorderingIsAFaultOnlyWithoutLeave) {
  constexpr char kLeft[] = R"(%s = arith.addf %a, %b $0 : f32
                              arith.addf %s, %x $0 : f32)";
  constexpr char kRight[] = R"(%s = arith.addf %b, %x $0 : f32
                               arith.addf %a, %s $0 : f32)";
  constexpr char kFlag[] = "fastmath<reassoc>";
  EXPECT_TRUE(Search(kFloats, With(kLeft, ""), With(kRight, "")));
  EXPECT_TRUE(Search(kFloats, With(kLeft, ""), With(kRight, kFlag)));
  EXPECT_FALSE(Search(kFloats, With(kLeft, kFlag), With(kRight, "")));
  EXPECT_FALSE(Search(kFloats, With(kLeft, ""), With(kRight, ""), kReassoc));
  EXPECT_TRUE(
      Search(kFloats, With(kLeft, ""), "arith.addf %a, %b : f32", kReassoc));
}

TEST(Soundness, ReorderedConstantsMayHaveBeenRounded) {
  constexpr char kSource[] = R"(%big = arith.constant 16777216.0 : f32
                                %one = arith.constant 1.0 : f32
                                %s = arith.addf %a, %big : f32
                                arith.addf %s, %one : f32)";
  constexpr char kFolded[] = R"(%k = arith.constant $0 : f32
                                arith.addf %a, %k : f32)";
  EXPECT_FALSE(Search(kFloats, kSource, With(kFolded, "16777216.0"), kReassoc));
  EXPECT_TRUE(Search(kFloats, kSource, With(kFolded, "16777316.0"), kReassoc));
}

TEST(Soundness, RoundingThatFlipsAComparisonIsStillRounding) {
  constexpr char kCompare[] = R"(%s = arith.addf %a, %b : f32
                                 %left = arith.addf %s, %x : f32
                                 %t = arith.addf %b, %x : f32
                                 %right = arith.addf %a, %t : f32
                                 arith.cmpf ueq, %left, $0 : f32)";
  EXPECT_TRUE(
      Search(kFloats, With(kCompare, "%left"), With(kCompare, "%right")));
  EXPECT_FALSE(Search(kFloats, With(kCompare, "%left"),
                      With(kCompare, "%right"), kReassoc));
}

TEST(Soundness, ConstantsThatCancelMayHaveBeenFoldedFirst) {
  constexpr char kSource[] = R"(%big = arith.constant 16777216.0 : f32
                                %one = arith.constant 1.0 : f32
                                %s = arith.addf %a, %big : f32
                                %t = arith.addf %s, %one : f32
                                arith.subf %t, %big : f32)";
  constexpr char kFolded[] = R"(%k = arith.constant $0 : f32
                                arith.addf %a, %k : f32)";
  EXPECT_FALSE(Search(kFloats, kSource, With(kFolded, "0.0"), kReassoc));
  EXPECT_TRUE(Search(kFloats, kSource, With(kFolded, "100.0"), kReassoc));
}

TEST(Soundness, ALoopIsEndlessOnlyIfMemoryHasNoSay) {
  constexpr char kCount[] = R"(
      %m = memref.alloca() : memref<index>
      memref.store %c0, %m[] : memref<index>
      scf.execute_region {
        cf.br ^head
      ^head:
        %i = memref.load %m[] : memref<index>
        %next = arith.addi %i, %c1 : index
        memref.store %next, %m[] : memref<index>
        cf.br ^tail(%next : index)
      ^tail(%n: index):
        %more = arith.cmpi slt, $0, %c99 : index
        cf.cond_br %more, ^head, ^end
      ^end:
        scf.yield
      }
      memref.load %m[] : memref<index>)";
  EXPECT_FALSE(Search("", "index.constant 99", With(kCount, "%n")));
  const auto refuted = Search("", "index.constant 99", With(kCount, "%c0"));
  ASSERT_TRUE(refuted);
  EXPECT_EQ(std::get<UndefinedOperation>(refuted->witness).what,
            "it never ends");
}

TEST(Soundness, FusingAndWideningNeedLeave) {
  constexpr char kApart[] = R"(%p = arith.mulf %a, %b : f32
                               arith.addf %p, %x : f32)";
  constexpr char kFused[] = "math.fma %a, %b, %x : f32";
  constexpr char kWide[] = R"(%wa = arith.extf %a : f32 to f64
                              %wb = arith.extf %b : f32 to f64
                              %wx = arith.extf %x : f32 to f64
                              %p = arith.mulf %wa, %wb : f64
                              %s = arith.addf %p, %wx : f64
                              arith.truncf %s : f64 to f32)";
  EXPECT_TRUE(Search(kFloats, kApart, kFused));
  EXPECT_FALSE(Search(kFloats, kApart, kFused, {.contract = true}));
  EXPECT_TRUE(Search(kFloats, kApart, kWide));
  EXPECT_FALSE(Search(kFloats, kApart, kWide, {.widen = true}));
}

TEST(Soundness, TheSignOfZeroCountsOnlyWithoutNsz) {
  constexpr char kPlusZero[] = R"(%zero = arith.constant $0 : f32
                                  %s = arith.addf %a, %zero : f32)";
  constexpr char kThenDivide[] = " arith.divf %b, %s : f32";
  const std::string source = With(kPlusZero, "0.0");
  const std::string target = With(kPlusZero, "-0.0");
  EXPECT_TRUE(Search(kFloats, source, target));
  EXPECT_TRUE(Search(kFloats, source, target, kReassoc));
  EXPECT_FALSE(Search(kFloats, source, target, kNsz));
  EXPECT_TRUE(Search(kFloats, source + kThenDivide, target + kThenDivide));
  EXPECT_FALSE(
      Search(kFloats, source + kThenDivide, target + kThenDivide, kNsz));
}

TEST(Soundness, ALibraryMayMissByAFewUnits) {
  constexpr char kRoot[] = "math.rsqrt %a : f32";
  constexpr char kQuotient[] = R"(%k = arith.constant $0 : f32
                                  %s = math.sqrt %a : f32
                                  arith.divf %k, %s : f32)";
  EXPECT_FALSE(Search(kFloats, kRoot, With(kQuotient, "1.0")));
  EXPECT_TRUE(Search(kFloats, kRoot, With(kQuotient, "1.001")));
}

TEST(Soundness, RoundingAfterTheSameLibraryCallIsAFault) {
  constexpr char kScale[] = "%e = math.exp %a : f32 $0";
  EXPECT_TRUE(Search(
      kFloats,
      With(kScale, "%p = arith.mulf %e, %b : f32 arith.mulf %p, %x : f32"),
      With(kScale, "%p = arith.mulf %b, %x : f32 arith.mulf %e, %p : f32")));
}

TEST(Soundness, AnUnorderedReductionMustBeRightInEveryOrder) {
  constexpr char kList[] = "%t: tensor<8xf32>, %o: f32";
  constexpr char kOrdered[] = R"(
      scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %o) -> f32 {
        %x = tensor.extract %t[%i] : tensor<8xf32>
        %n = arith.addf %s, %x : f32
        scf.yield %n : f32
      })";
  constexpr char kUnordered[] = R"(
      scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%o) -> f32 {
        %j = $0
        %x = tensor.extract %t[%j] : tensor<8xf32>
        scf.reduce(%x : f32) {
        ^bb0(%l: f32, %r: f32):
          %n = arith.addf %l, %r : f32
          scf.reduce.return %n : f32
        }
      })";
  EXPECT_TRUE(Search(kList, kOrdered, With(kUnordered, "index.add %i, %c0")));
  EXPECT_FALSE(Search(kList, With(kUnordered, "index.sub %c7, %i"), kOrdered));
}

TEST(Soundness, AWritableTensorLeavesItsBufferOpen) {
  constexpr char kSource[] = R"(
      %t = bufferization.to_tensor %m restrict $0 : memref<2xindex> to tensor<2xindex>
      %u = tensor.insert %c9 into %t[%c0] : tensor<2xindex>
      tensor.extract %u[%c0] : tensor<2xindex>)";
  constexpr char kInPlace[] = R"(memref.store %c9, %m[%c0] : memref<2xindex>
                                 memref.load %m[%c0] : memref<2xindex>)";
  EXPECT_FALSE(
      Search("%m: memref<2xindex>", With(kSource, "writable"), kInPlace));
  EXPECT_TRUE(Search("%m: memref<2xindex>", With(kSource, ""), kInPlace));
}

TEST(Soundness, IndexArithmeticIsAssumedNotToOverflow) {
  constexpr char kScaled[] =
      R"(%p = arith.muli %n, %c4611686018427387904 : index
                                arith.divsi %p, %c4611686018427387904 : index)";
  EXPECT_FALSE(Search("%n: index", kScaled, "arith.addi %n, %c0 : index"));
  EXPECT_TRUE(Search("%n: index", kScaled, "arith.addi %n, %c1 : index"));
}

}  // namespace
}  // namespace tileproof::replay
