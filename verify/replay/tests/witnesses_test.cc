// Each kind of witness, and the inputs that it takes to find one. Every wrong
// program has a right twin, which must not be refuted.

#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "verify/replay/refute.h"
#include "verify/replay/tests/harness.h"

namespace tileproof::replay {
namespace {

using ::testing::ElementsAre;

constexpr char kVector[] = "%a: tensor<?xi32>, %o: tensor<?xi32>";
constexpr char kCopy[] =
    "linalg.copy ins(%a : tensor<?xi32>) outs(%o : tensor<?xi32>) -> "
    "tensor<?xi32>";

// Copies %a in `count` tiles, the i-th of `size` elements from `from` to `to`.
std::string Tiled(std::string_view count,
                  std::string_view size = "8, n - i * 8",
                  std::string_view from = "i * 8",
                  std::string_view to = "i * 8") {
  return absl::Substitute(
      R"(%n = tensor.dim %a, %c0 : tensor<?xi32>
         %count = affine.min affine_map<()[n] -> ($0)>()[%n]
         scf.forall (%i) in (%count) shared_outs(%out = %o) -> tensor<?xi32> {
           %size = affine.min affine_map<(i)[n] -> ($1)>(%i)[%n]
           %from = affine.apply affine_map<(i) -> ($2)>(%i)
           %to = affine.apply affine_map<(i) -> ($3)>(%i)
           %t = tensor.extract_slice %a[%from] [%size] [1] : tensor<?xi32> to tensor<?xi32>
           scf.forall.in_parallel {
             tensor.parallel_insert_slice %t into %out[%to] [%size] [1]
                 : tensor<?xi32> into tensor<?xi32>
           }
         })",
      count, size, from, to);
}

TEST(Witness, NoneForARightTiling) {
  EXPECT_FALSE(Search(kVector, kCopy, Tiled("n ceildiv 8")));
}

TEST(Witness, NamesTheLoopThatLeavesAnElementAtTheSmallestSize) {
  const auto refuted = Search(kVector, kCopy, Tiled("n ceildiv 8, 500"));
  ASSERT_TRUE(refuted);
  EXPECT_THAT(refuted->arguments, ElementsAre("4001xi32", "4001xi32"));
  EXPECT_EQ(refuted->site.op, "scf.forall");
  EXPECT_EQ(refuted->site.line, 3);
  const auto& wrong = std::get<WrongElement>(refuted->witness);
  EXPECT_THAT(wrong.index, ElementsAre(4000));
  EXPECT_EQ(wrong.source.reads.at(0).argument, 0);
  EXPECT_EQ(wrong.target.reads.at(0).argument, 1);
}

TEST(Witness, NamesTheSliceAtWhichTheReadsPart) {
  const auto refuted =
      Search(kVector, kCopy, Tiled("n ceildiv 8", "8, n - i * 8", "i * 7"));
  ASSERT_TRUE(refuted);
  EXPECT_EQ(refuted->site.line, 7);
  const auto& wrong = std::get<WrongElement>(refuted->witness);
  EXPECT_THAT(wrong.source.reads.at(0).index, ElementsAre(8));
  EXPECT_THAT(wrong.target.reads.at(0).index, ElementsAre(7));
  EXPECT_EQ(wrong.target.value, wrong.target.reads.at(0).value);
  EXPECT_NE(wrong.target.value, wrong.source.value);
}

TEST(Witness, GivesTheIterationOfAnUndefinedOperation) {
  const auto refuted =
      Search(kVector, kCopy, Tiled("n ceildiv 8", "8, n - i * 7"));
  ASSERT_TRUE(refuted);
  EXPECT_EQ(refuted->site.line, 7);
  const auto& undefined = std::get<UndefinedOperation>(refuted->witness);
  EXPECT_EQ(undefined.what,
            "indices 8 to 9 reach outside dimension 0, of size 9");
  EXPECT_THAT(undefined.iteration, ElementsAre(1));
}

TEST(Witness, GivesBothSidesOfARace) {
  const auto refuted = Search(
      kVector, kCopy, Tiled("n ceildiv 8", "8, n - i * 8", "i * 7", "i * 7"));
  ASSERT_TRUE(refuted);
  const auto& race = std::get<Race>(refuted->witness);
  EXPECT_THAT(race.index, ElementsAre(7));
  EXPECT_THAT(race.first.iteration, ElementsAre(0));
  EXPECT_THAT(race.second.iteration, ElementsAre(1));
  EXPECT_EQ(race.second.site.line, 9);
  EXPECT_TRUE(race.first.writes && race.second.writes);
}

TEST(Witness, GivesBothShapes) {
  constexpr char kEmpty[] = R"(%n = tensor.dim %a, $0 : tensor<?x?xf32>
                               tensor.empty(%n) : tensor<?xf32>)";
  constexpr char kMatrix[] = "%a: tensor<?x?xf32>";
  EXPECT_FALSE(Search(kMatrix, With(kEmpty, "%c0"), With(kEmpty, "%c0")));
  const auto refuted =
      Search(kMatrix, With(kEmpty, "%c0"), With(kEmpty, "%c1"));
  ASSERT_TRUE(refuted);
  EXPECT_THAT(std::get<WrongShape>(refuted->witness).source, ElementsAre(1));
  EXPECT_THAT(std::get<WrongShape>(refuted->witness).target, ElementsAre(2));
}

// From a lead far above them, and where no size can be lowered by itself.
TEST(Witness, HasTheSmallestSizes) {
  constexpr char kTest[] = R"(
      %m = tensor.dim %a, %c0 : tensor<?x?xf32>
      %n = tensor.dim %a, %c1 : tensor<?x?xf32>
      %gap = affine.apply affine_map<()[m, n] -> ($0)>()[%m, %n]
      arith.cmpi eq, %gap, %c0 : index)";
  const Lead lead = {{{{41, 27}, {}, 0, {}}}, {}, {}};
  const auto refuted = Search("%a: tensor<?x?xf32>", With(kTest, "1"),
                              With(kTest, "2 * m - 3 * n - 1"), {}, {lead});
  ASSERT_TRUE(refuted);
  EXPECT_THAT(refuted->arguments, ElementsAre("2x1xf32"));
}

TEST(Search, FindsOneMissingStepOfAHugeProduct) {
  constexpr char kMatrices[] = "%a: tensor<4096x4096xf32>";
  constexpr char kProduct[] = R"(
      scf.for %k = %c0 to $0 step %c1 iter_args(%o = %a) -> tensor<4096x4096xf32> {
        %x = tensor.extract_slice %a[0, %k] [4096, 1] [1, 1]
            : tensor<4096x4096xf32> to tensor<4096x1xf32>
        %y = tensor.extract_slice %a[%k, 0] [1, 4096] [1, 1]
            : tensor<4096x4096xf32> to tensor<1x4096xf32>
        %p = linalg.matmul ins(%x, %y : tensor<4096x1xf32>, tensor<1x4096xf32>)
            outs(%o : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
        scf.yield %p : tensor<4096x4096xf32>
      })";
  constexpr char kWhole[] = R"(
      linalg.matmul ins(%a, %a : tensor<4096x4096xf32>, tensor<4096x4096xf32>)
          outs(%a : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>)";
  EXPECT_FALSE(Search(kMatrices, kWhole, With(kProduct, "%c4096")));
  const auto refuted = Search(kMatrices, kWhole, With(kProduct, "%c4095"));
  ASSERT_TRUE(refuted);
  EXPECT_EQ(refuted->site.op, "scf.for");
}

TEST(Search, VariesStrides) {
  constexpr char kStrided[] = "%a: memref<2x4xi32, strided<[?, 1]>>";
  constexpr char kSource[] =
      "memref.load %a[%c1, %c0] : memref<2x4xi32, strided<[?, 1]>>";
  constexpr char kTarget[] = R"(
      %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a
          : memref<2x4xi32, strided<[?, 1]>> -> memref<i32>, index, index, index, index, index
      %row = memref.reinterpret_cast %base to offset: [$0], sizes: [], strides: []
          : memref<i32> to memref<i32, strided<[], offset: ?>>
      memref.load %row[] : memref<i32, strided<[], offset: ?>>)";
  EXPECT_FALSE(Search(kStrided, kSource, With(kTarget, "%strides#0")));
  const auto refuted = Search(kStrided, kSource, With(kTarget, "%sizes#1"));
  ASSERT_TRUE(refuted);
  EXPECT_THAT(refuted->arguments,
              ElementsAre("2x4xi32 strided<[5, 1], offset: 0>"));
}

TEST(Search, KnowsThatBroadcastRowsAreEqual) {
  constexpr char kRows[] = "%a: memref<2x4xi32, strided<[0, 1]>>";
  constexpr char kLoad[] =
      "memref.load %a[$0] : memref<2x4xi32, strided<[0, 1]>>";
  EXPECT_FALSE(Search(kRows, With(kLoad, "%c1, %c2"), With(kLoad, "%c0, %c2")));
  EXPECT_TRUE(Search(kRows, With(kLoad, "%c1, %c2"), With(kLoad, "%c1, %c1")));
}

TEST(Search, FindsValidGatherIndices) {
  constexpr char kTable[] =
      "%a: tensor<5xf32>, %ids: tensor<40xindex>, %o: tensor<40xf32>";
  constexpr char kGather[] = R"(
      linalg.map ins(%ids : tensor<40xindex>) outs(%o : tensor<40xf32>) (%id: index) {
        %i = arith.minui %id, $0 : index
        %x = tensor.extract %a[%i] : tensor<5xf32>
        linalg.yield %x : f32
      })";
  EXPECT_FALSE(Search(kTable, With(kGather, "%id"), With(kGather, "%c4")));
  EXPECT_TRUE(Search(kTable, With(kGather, "%id"), With(kGather, "%c3")));
}

TEST(Search, FindsSizesThatDivide) {
  constexpr char kFlat[] = "%a: tensor<?xi32>";
  constexpr char kRows[] = R"(
      %n = tensor.dim %a, %c0 : tensor<?xi32>
      %m = arith.divui %n, %c24 : index
      %rows = tensor.expand_shape %a [[0, 1]] output_shape [%m, 24]
          : tensor<?xi32> into tensor<?x24xi32>
      tensor.extract_slice %rows[0, $0] [%m, 1] [1, 1] : tensor<?x24xi32> to tensor<?xi32>)";
  EXPECT_FALSE(Search(kFlat, With(kRows, "2"), With(kRows, "%c2")));
  const auto refuted = Search(kFlat, With(kRows, "2"), With(kRows, "3"));
  ASSERT_TRUE(refuted);
  EXPECT_THAT(refuted->arguments, ElementsAre("24xi32"));
}

TEST(Search, FindsSeveralSizesThatMustAllBeZero) {
  constexpr char kAllZero[] = R"(%l = tensor.dim %a, %c0 : tensor<?x?x?xi32>
                                 %m = tensor.dim %a, %c1 : tensor<?x?x?xi32>
                                 %n = tensor.dim %a, %c2 : tensor<?x?x?xi32>
                                 %lm = arith.maxsi %l, %m : index
                                 %most = arith.maxsi %lm, %n : index
                                 arith.cmpi $0, %most, %c0 : index)";
  constexpr char kCube[] = "%a: tensor<?x?x?xi32>";
  EXPECT_FALSE(Search(kCube, "arith.constant false", With(kAllZero, "slt")));
  const auto refuted =
      Search(kCube, "arith.constant false", With(kAllZero, "sle"));
  ASSERT_TRUE(refuted);
  EXPECT_THAT(refuted->arguments, ElementsAre("0x0x0xi32"));
}

TEST(Search, FindsSizesThatOverflowANarrowIndex) {
  constexpr char kLast[] = R"(%n = tensor.dim %a, %c0 : tensor<?xi32>
                              %last = arith.subi %n, %c1 : index
                              %narrow = arith.index_cast %last : index to $0
                              %i = arith.index_cast %narrow : $0 to index
                              tensor.extract %a[%i] : tensor<?xi32>)";
  const auto refuted =
      Search("%a: tensor<?xi32>", With(kLast, "i64"), With(kLast, "i32"));
  ASSERT_TRUE(refuted);
  EXPECT_THAT(refuted->arguments, ElementsAre("2147483649xi32"));
}

TEST(Search, FollowsALeadToWhatItWouldNotGuess) {
  constexpr char kSource[] = "arith.constant false";
  constexpr char kTarget[] = R"(%square = arith.muli %n, %n : index
                                arith.cmpi eq, %square, %c152399025 : index)";
  auto lead = [](int64_t value) {
    Lead result;
    result.arguments.emplace_back().value = value;
    return result;
  };
  Lead useless;
  useless.output = Output{Output::Kind::kArgument, 7};
  useless.index = {-1, 3};
  EXPECT_FALSE(
      Search("%n: index", kSource, kTarget, {}, {useless, lead(12344)}));
  const auto refuted =
      Search("%n: index", kSource, kTarget, {}, {useless, lead(12345)});
  ASSERT_TRUE(refuted);
  EXPECT_THAT(refuted->arguments, ElementsAre("index = 12345"));
}

TEST(Search, PairsATensorWithAMemref) {
  constexpr char kLoad[] = R"(%x = memref.load %a[$0] : memref<4xi32>
                              memref.store %x, %a[%c0] : memref<4xi32>
                              arith.addi %x, %x : i32)";
  auto search = [&](std::string_view argument, std::string_view index) {
    return Refute(
        Function(argument, R"(%x = tensor.extract %a[%c2] : tensor<4xi32>
                                        arith.addi %x, %x : i32)"),
        Function("%a: memref<4xi32>", With(kLoad, index)), {}, {},
        absl::InfiniteFuture());
  };
  EXPECT_FALSE(search("%a: tensor<4xi32>", "%c2"));
  EXPECT_TRUE(search("%a: tensor<4xi32>", "%c3"));
  EXPECT_TRUE(
      search("%a: tensor<4xi32> {bufferization.writable = false}", "%c2"));
}

TEST(Search, EndsAtAnUnknownOpOrTheDeadline) {
  EXPECT_FALSE(Search("", "index.constant 0", "vector.vscale"));
  EXPECT_TRUE(Search("", "index.constant 0", "index.constant 1"));
  EXPECT_FALSE(Refute(Function("", "index.constant 0"),
                      Function("", "index.constant 1"), {}, {},
                      absl::InfinitePast()));
}

}  // namespace
}  // namespace tileproof::replay
