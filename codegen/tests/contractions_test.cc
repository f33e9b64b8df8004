// Kernels on the emulator, against plain loops.

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "codegen/tests/einsum.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace tileproof {
namespace {

using enum ElementType;
using enum Order;

// Checks that `text` computes `einsum`, and returns the kernels that ran.
std::vector<LaunchedKernel> CheckText(const Einsum& einsum,
                                      const std::string& text) {
  SCOPED_TRACE(
      absl::StrCat("extents ", absl::StrJoin(einsum.extents, " "), text));
  const std::vector<Tensor> inputs = einsum.Inputs();
  const auto result = RunOnEmulator(EmitText(text), inputs);
  EXPECT_TRUE(result.ok()) << result.status();
  if (!result.ok()) return {};
  EXPECT_THAT(result->rearranged, testing::IsEmpty());
  const Tensor expected = einsum.Expected(inputs);
  const Tensor& actual = result->outputs.at(0);
  EXPECT_EQ(actual.sizes(), expected.sizes());
  int wrong = 0;
  expected.geometry().ForEachIndex(
      [&](Index index) { wrong += actual.At(index) != expected.At(index); });
  EXPECT_EQ(wrong, 0);
  return result->kernels;
}

// The symbol of the last kernel.
std::string Check(const Einsum& einsum) {
  const std::vector<LaunchedKernel> kernels = CheckText(einsum, einsum.Mlir());
  return kernels.empty() ? "" : kernels.back().symbol;
}

TEST(Variants, AlignedCallsTakeTheAlignedKernel) {
  EXPECT_EQ(Check({.extents = {64, 64, 128}}), "f_0_aligned");
  EXPECT_EQ(Check({.extents = {33, 40, 72}, .dynamic = true}), "f_0_aligned");
  EXPECT_EQ(Check({.extents = {33, 40, 72}, .dynamic = true, .memrefs = true}),
            "f_0_aligned");
}

TEST(Variants, OddSizesTakeTheUnalignedKernel) {
  EXPECT_EQ(Check({.extents = {33, 40, 71}, .dynamic = true}), "f_0_unaligned");
}

TEST(Variants, OtherCallsTakeTheGeneralKernel) {
  EXPECT_EQ(Check({.extents = {32, 32, 32}, .orders = {kColumnMajor}}),
            "f_0_general");
  EXPECT_EQ(Check({.extents = {32, 32, 32},
                   .memrefs = true,
                   .orders = {kRowMajor, kRowMajor, kGaps}}),
            "f_0_general");
}

// The rows of A and of C lie 1 GiB apart, in memory that is otherwise
// untouched.
constexpr std::string_view kFarRows = R"(
!far_a = memref<6x24xf16, strided<[536870912, 1], offset: 8>>
!far_c = memref<6x8xf32, strided<[268435456, 1], offset: 8>>
!a = memref<6x24xf16>
!b = memref<24x8xf16, strided<[?, ?]>>
!c = memref<6x8xf32>
func.func @f(%a: !a, %b: !b, %c: !c) {
  %all_a = memref.alloc() : memref<6x536870912xf16>
  %all_c = memref.alloc() : memref<6x268435456xf32>
  %far_a = memref.subview %all_a[0, 8] [6, 24] [1, 1] : memref<6x536870912xf16> to !far_a
  %far_c = memref.subview %all_c[0, 8] [6, 8] [1, 1] : memref<6x268435456xf32> to !far_c
  linalg.copy ins(%a : !a) outs(%far_a : !far_a)
  linalg.copy ins(%c : !c) outs(%far_c : !far_c)
  linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[$ROWS, 8, 0], [0, 0, 16]]>}
      ins(%far_a, %b : !far_a, !b) outs(%far_c : !far_c)
  linalg.copy ins(%far_c : !far_c) outs(%c : !c)
  return
})";

TEST(Variants, ReachPastFourGibibytes) {
  // A tile of one row needs only a wide base, and one of six wide offsets too.
  for (const char* rows : {"1", "6"}) {
    const std::string text = absl::StrReplaceAll(kFarRows, {{"$ROWS", rows}});
    EXPECT_EQ(CheckText({.extents = {6, 8, 24}}, text).at(2).symbol,
              "f_2_aligned");
    EXPECT_EQ(
        CheckText({.extents = {6, 8, 24}, .orders = {kRowMajor, kColumnMajor}},
                  text)
            .at(2)
            .symbol,
        "f_2_general");
  }
}

TEST(Variants, TakeMoreTilesThanAnAxisHasWorkgroups) {
  const Einsum einsum = {.extents = {65600, 2, 2},
                         .config = "tile_sizes = [[1, 16, 0]]",
                         .workgroup_size = "64, 1, 1",
                         .dynamic = true};
  EXPECT_EQ(CheckText(einsum, einsum.Mlir()).at(0).workgroup_counts[1], 65536);
}

TEST(Tiles, AreAllTakenInTheCacheFriendlyOrder) {
  for (auto [rows, columns] : {std::pair(96, 250), {250, 80}}) {
    Check({.extents = {rows, columns, 8},
           .config = "tile_sizes = [[16, 16, 0]]",
           .workgroup_size = "64, 1, 1"});
  }
}

// The pipeline is three steps deep, and a ragged step moves to the front.
TEST(Shapes, TakeAnyNumberOfSteps) {
  Einsum einsum = {.extents = {1, 1, 1},
                   .config = "tile_sizes = [[32, 32, 0], [0, 0, 64]]",
                   .dynamic = true};
  const auto emitted = EmitText(einsum.Mlir());
  for (int64_t k : {1, 8, 64, 65, 72, 128, 136, 192, 199, 264}) {
    einsum.extents = {20, 24, k};
    const std::vector<Tensor> inputs = einsum.Inputs();
    const auto result = RunOnEmulator(emitted, inputs);
    ASSERT_TRUE(result.ok()) << result.status();
    EXPECT_EQ(result->outputs[0].bytes(), einsum.Expected(inputs).bytes()) << k;
  }
}

TEST(Shapes, EmptySumGivesTheAccumulator) {
  for (bool dynamic : {false, true}) {
    Check({.extents = {5, 7, 0}, .dynamic = dynamic});
    Check({.extents = {5, 7, 0}, .dynamic = dynamic, .filled = true});
  }
}

TEST(Shapes, EmptyResultLaunchesNothing) {
  EXPECT_EQ(Check({.extents = {0, 7, 3}, .dynamic = true}), "");
}

TEST(Shapes, AnySideMayBeMissing) {
  Check({.subscripts = {"", "", ""}, .extents = {}});
  Check({.subscripts = {"a", "a", ""}, .extents = {70}});
  Check({.subscripts = {"a", "b", "ab"}, .extents = {5, 19}});
  Check({.subscripts = {"ab", "b", "a"}, .extents = {37, 24}});
  Check({.subscripts = {"a", "a", "a"}, .extents = {3}});
}

TEST(Shapes, CollapsedDimensionsKeepTheirOwnStrides) {
  Check({.subscripts = {"abce", "ed", "abcd"},
         .extents = {2, 3, 5, 8, 16},
         .dynamic = true,
         .orders = {kColumnMajor, kGaps, kColumnMajor}});
}

TEST(Tiles, NeedNotMatchTheInstruction) {
  Check({.extents = {23, 31, 29},
         .config = "tile_sizes = [[7, 5, 0], [0, 0, 3]]"});
  Check({.extents = {100, 96, 80},
         .config = "tile_sizes = [[48, 96, 0], [0, 0, 40]]",
         .workgroup_size = "64, 3, 1"});
}

TEST(Tiles, LargerThanAWorkgroupHoldsAreCut) {
  Check({.extents = {260, 264, 16},
         .config = "tile_sizes = [[256, 256, 0], [0, 0, 128]]"});
}

// The sums pass 2048, from where f16 would lose bits at each step.
TEST(Types, HalfSumsAreRoundedOnceEvenUnderAnOuterReductionLoop) {
  Check({.subscripts = {"acd", "cb", "ab"},
         .extents = {4, 4, 40, 4000},
         .config = "tile_sizes = [[4, 4, 0, 0], [2, 0, 1, 0]], "
                   "tile_interchange = [[0, 1, 2, 3], [2, 0, 1, 3]]",
         .workgroup_size = "64, 1, 1",
         .output = kF16});
}

TEST(Tiles, MayBeAsLargeAsAConfigurationAllows) {
  Check({.extents = {5, 6, 7},
         .config =
             "tile_sizes = [[1073741824, 1073741824, 0], [0, 0, 1073741824]]",
         .dynamic = true});
}

TEST(Views, MayBeSlicedReshapedAndPutBack) {
  const auto emitted = EmitText(R"(
func.func @f(%a: tensor<6x10xf16>, %b: tensor<4x8xf16>, %c: tensor<6x8xf32>) -> tensor<6x8xf32> {
  %part = tensor.extract_slice %a[1, 0] [4, 3] [1, 3] : tensor<6x10xf16> to tensor<4x3xf16>
  %flat = tensor.collapse_shape %part [[0, 1]] : tensor<4x3xf16> into tensor<12xf16>
  %lhs = tensor.expand_shape %flat [[0, 1]] output_shape [3, 4] : tensor<12xf16> into tensor<3x4xf16>
  %ones = arith.constant dense<1.0> : tensor<3x8xf32>
  %rows = linalg.matmul ins(%lhs, %b : tensor<3x4xf16>, tensor<4x8xf16>)
      outs(%ones : tensor<3x8xf32>) -> tensor<3x8xf32>
  %all = tensor.insert_slice %rows into %c[2, 0] [3, 8] [1, 1] : tensor<3x8xf32> into tensor<6x8xf32>
  return %all : tensor<6x8xf32>
})");
  std::vector<Tensor> inputs = Einsum{.extents = {6, 8, 10}}.Inputs();
  inputs[1] = Einsum{.extents = {6, 8, 4}}.Inputs()[1];
  const auto result = RunOnEmulator(emitted, inputs);
  ASSERT_TRUE(result.ok()) << result.status();
  inputs[2].geometry().ForEachIndex([&](Index at) {
    const bool is_replaced = at[0] >= 2 && at[0] < 5;
    double expected = is_replaced ? 1 : inputs[2].At(at);
    for (int64_t k = 0; is_replaced && k < 4; ++k) {
      const int64_t flat = (at[0] - 2) * 4 + k;
      expected += inputs[0].At(std::vector{1 + flat / 3, flat % 3 * 3}) *
                  inputs[1].At(std::vector{k, at[1]});
    }
    EXPECT_EQ(result->outputs[0].At(at), expected);
  });
}

class Random {
 public:
  explicit Random(int seed) : engine_(seed) {}

  int64_t Below(int64_t count) { return engine_() % count; }
  template <typename T>
  T OneOf(std::vector<T> choices) {
    return choices[Below(choices.size())];
  }
  template <typename List>
  List Shuffled(List list) {
    for (size_t i = 1; i < list.size(); ++i)
      std::swap(list[i], list[Below(i + 1)]);
    return list;
  }

 private:
  std::mt19937 engine_;
};

std::string RandomConfig(const Einsum& einsum, Random& random) {
  std::vector<std::string> levels, orders;
  for (int level = 0, last = random.Below(3); level <= last; ++level) {
    std::vector<int64_t> sizes, order(einsum.extents.size());
    for (size_t loop = 0; loop < order.size(); ++loop) {
      const bool is_kept =
          einsum.subscripts[2].find('a' + loop) != std::string::npos;
      sizes.push_back(
          level == 0 && !is_kept
              ? 0
              : random.OneOf<int64_t>({0, 0, 1, 3, 8, 16, 24, 32, 64}));
    }
    std::iota(order.begin(), order.end(), 0);
    levels.push_back(absl::StrJoin(sizes, ", "));
    orders.push_back(absl::StrJoin(random.Shuffled(order), ", "));
  }
  return absl::StrCat("tile_sizes = [[", absl::StrJoin(levels, "], ["),
                      "]], tile_interchange = [[",
                      absl::StrJoin(orders, "], ["), "]]");
}

Einsum RandomEinsum(Random& random) {
  Einsum einsum = {.subscripts = {}, .extents = {}};
  const bool aligned = random.Below(2) == 0;
  // The operands that each loop indexes: M, N, K, and then any role.
  std::vector<std::string> roles = {"02", "12", "01"};
  for (int more = random.Below(3); more > 0; --more) {
    roles.push_back(
        random.OneOf<std::string>({"02", "12", "01", "012", "2", "0"}));
  }
  for (const std::string& role : random.Shuffled(roles)) {
    for (char operand : role) {
      einsum.subscripts[operand - '0'].push_back('a' + einsum.extents.size());
    }
    const int64_t most = roles.size() == 3 ? 72 : 56 / roles.size();
    einsum.extents.push_back(aligned ? 8 * (1 + random.Below(most / 8))
                                     : 1 + random.Below(most));
  }
  for (int i = 0; i < 3; ++i) {
    einsum.subscripts[i] = random.Shuffled(einsum.subscripts[i]);
    if (!aligned)
      einsum.orders[i] = random.OneOf<Order>({kRowMajor, kColumnMajor, kGaps});
  }
  if (random.Below(4) != 0) einsum.config = RandomConfig(einsum, random);
  einsum.workgroup_size =
      random.OneOf<std::string>({"256, 1, 1", "256, 1, 1", "64, 1, 1",
                                 "32, 2, 2", "192, 1, 1", "512, 1, 1"});
  einsum.dynamic = random.Below(2) == 0;
  einsum.memrefs = random.Below(3) == 0;
  einsum.filled = random.Below(2) == 0;
  einsum.input = random.OneOf<ElementType>({kF16, kF16, kBF16, kF32});
  einsum.output = random.OneOf<ElementType>({kF32, einsum.input});
  return einsum;
}

class RandomContraction : public testing::TestWithParam<int> {};

// --gtest_random_seed=N tries other programs.
TEST_P(RandomContraction, MatchesPlainLoops) {
  Random random(GTEST_FLAG_GET(random_seed) * 1000 + GetParam());
  Check(RandomEinsum(random));
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomContraction, testing::Range(0, 40));

}  // namespace
}  // namespace tileproof
