#include <algorithm>
#include <set>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "verify/replay/data.h"
#include "verify/replay/machine/overlap.h"
#include "verify/replay/tests/harness.h"

namespace tileproof::replay {
namespace {

using ::testing::HasSubstr;

TEST(Loops, CarryValues) {
  constexpr char kSum[] = R"(
      scf.for %i = %c1 to %c8 step $0 iter_args(%s = %c100) -> index {
        %n = arith.addi %s, %i : index
        scf.yield %n : index
      })";
  EXPECT_EQ(Values(With(kSum, "%c3")), "112");
  EXPECT_THAT(
      Values(With(kSum, "%zero").insert(0, "%zero = index.sub %c1, %c1")),
      HasSubstr("its step is 0"));
  EXPECT_EQ(Values(R"(
      scf.while (%x = %c1) : (index) -> index {
        %more = arith.cmpi slt, %x, %c50 : index
        scf.condition(%more) %x : index
      } do {
      ^bb0(%y: index):
        %z = arith.muli %y, %c3 : index
        scf.yield %z : index
      })"),
            "81");
}

TEST(Loops, ParallelOnesReduce) {
  EXPECT_EQ(Values(R"(
      scf.parallel (%i, %j) = (%c1, %c0) to (%c4, %c2) step (%c1, %c1) init (%c5) -> index {
        scf.reduce(%i : index) {
        ^bb0(%a: index, %b: index):
          %p = arith.muli %a, %b : index
          scf.reduce.return %p : index
        }
      })"),
            "180");
  EXPECT_EQ(Values(R"(affine.parallel (%i) = (2) to (5) reduce ("addi") -> i32 {
                        %x = arith.index_cast %i : index to i32
                        affine.yield %x : i32
                      })"),
            "9");
}

TEST(Loops, ADispatchGivesIdsAndCountsByAxis) {
  constexpr char kDispatch[] = R"(
      %e = tensor.empty() : tensor<2x3xindex>
      %minus = index.sub %c0, %c1
      tp.dispatch shared_outs(%out = %e) -> (tensor<2x3xindex>) count {
        tp.counts %c3, %c2, $0
      } body(%x, %y, %z, %nx, %ny, %nz) {
        %n = affine.apply affine_map<(x, y)[n] -> (x + y * 10 + n * 100)>(%x, %y)[%nx]
        %tile = tensor.splat %n : tensor<index>
        tp.commit {
          tensor.parallel_insert_slice %tile into %out[%y, %x] [1, 1] [1, 1]
              : tensor<index> into tensor<2x3xindex>
        }
      })";
  EXPECT_EQ(Values(With(kDispatch, "%c1")), "300 301 302 310 311 312");
  EXPECT_EQ(Values(With(kDispatch, "%c0")), "? ? ? ? ? ?");
  EXPECT_THAT(Values(With(kDispatch, "%c2")), HasSubstr("race"));
  EXPECT_THAT(Values(With(kDispatch, "%minus")),
              HasSubstr("-1 workgroups along z"));
}

// 10^15 iterations, of which only those that matter can be run.
TEST(Survey, ReadsOneElementOfAHugeNest) {
  constexpr char kNest[] = R"(
      %m = memref.alloc() : memref<1000000x1000000xindex>
      affine.for %i = 0 to 1000000 {
        affine.for %j = 0 to $0 {
          affine.store %i, %m[%j, %i] : memref<1000000x1000000xindex>
          affine.for %k = 0 to 1000 {
            %x = affine.load %m[%j, %i] : memref<1000000x1000000xindex>
            %y = arith.addi %x, %k : index
            affine.store %y, %m[%j, %i] : memref<1000000x1000000xindex>
          }
        }
      }
      affine.load %m[123456, 7] : memref<1000000x1000000xindex>)";
  EXPECT_EQ(Values(With(kNest, "1000000")), "499507");
  EXPECT_EQ(Values(With(kNest, "123456")), "?");
  EXPECT_THAT(Values(With(kNest, "1000001")),
              HasSubstr("index 1000000 lies outside"));
}

// Each index is in bounds in the first and last iterations, but not between.
TEST(Survey, FindsFaultsThatTheEndsDoNotShow) {
  constexpr char kLoop[] = R"(
      %m = memref.alloc() : memref<40xindex>
      scf.for %i = %c0 to %c101 step %c1 {
        %rest = arith.subi %c100, %i : index
        $0
        memref.store %i, %m[%j] : memref<40xindex>
      })";
  for (const char* index :
       {"%j = arith.minsi %i, %rest : index",
        "%j = arith.muli %i, %rest : index",
        "%j = arith.remui %i, %c50 : index", "%j = arith.andi %i, %c48 : index",
        "%j = affine.apply affine_map<(i) -> (i mod 50)>(%i)",
        "%j = affine.min affine_map<(i) -> (i, 100 - i)>(%i)",
        R"(%here = arith.cmpi eq, %i, %c37 : index
           %j = arith.select %here, %c40, %c0 : index)",
        R"(%x = arith.muli %i, %c64 : index
           %y = arith.index_cast %x : index to i8
           %j = arith.index_castui %y : i8 to index)"}) {
    EXPECT_THAT(Values(With(kLoop, index)), HasSubstr("lies outside")) << index;
  }
  EXPECT_EQ(Values(With(kLoop, "%j = arith.remui %i, %c40 : index")), "");
}

// The two rows that the inner loop uses meet only when %i is 50.
TEST(Survey, FindsARaceInOneIterationOfAnOuterLoop) {
  constexpr char kLoop[] = R"(
      %m = memref.alloc() : memref<102x9xi8>
      affine.for %i = 0 to 101 {
        affine.parallel (%j) = (0) to (8) {
          %x = affine.load %m[$0 - %i, %j + 1] : memref<102x9xi8>
          affine.store %x, %m[%i, %j] : memref<102x9xi8>
        }
      })";
  EXPECT_THAT(Values(With(kLoop, "100")), HasSubstr("race"));
  EXPECT_EQ(Values(With(kLoop, "101")), "");
}

TEST(Survey, FollowsALongChainOfIterations) {
  EXPECT_EQ(Values(R"(
      %m = memref.alloc() : memref<30001xindex>
      affine.store %c0, %m[0] : memref<30001xindex>
      affine.for %i = 0 to 30000 {
        %x = affine.load %m[%i] : memref<30001xindex>
        %y = arith.addi %x, %c2 : index
        affine.store %y, %m[%i + 1] : memref<30001xindex>
      }
      affine.load %m[30000] : memref<30001xindex>)"),
            "60000");
}

TEST(Survey, ADeferredLoopSeesMemoryAsItWas) {
  EXPECT_EQ(Values(R"(
      %a = memref.alloc() : memref<3xindex>
      %b = memref.alloc() : memref<3xindex>
      linalg.fill ins(%c7 : index) outs(%a : memref<3xindex>)
      affine.for %i = 0 to 3 {
        %x = affine.load %a[%i] : memref<3xindex>
        affine.store %x, %b[%i] : memref<3xindex>
      }
      affine.store %c1, %a[1] : memref<3xindex>
      memref.dealloc %a : memref<3xindex>
      bufferization.to_tensor %b : memref<3xindex> to tensor<3xindex>)"),
            "7 7 7");
}

std::set<int64_t> Addresses(const Layout& layout) {
  std::set<int64_t> addresses;
  Indices index(layout.rank(), 0);
  do {
    addresses.insert(layout.Address(index));
  } while (Advance(index, layout.sizes));
  return addresses;
}

TEST(Overlap, AgreesWithListingTheAddresses) {
  uint64_t draws = 0;
  auto draw = [&](int64_t count) {
    return static_cast<int64_t>(Mix(0, draws++) % count);
  };
  auto layout = [&] {
    Layout result{draw(60), {}, {}};
    for (int64_t d = draw(4); d > 0; --d)
      result.Append(1 + draw(4), draw(30) - 8);
    return result;
  };
  Machine machine({});
  int overlaps = 0;
  for (int round = 0; round < 5000; ++round) {
    const Layout a = layout();
    const Layout b = layout();
    const std::set<int64_t> in_b = Addresses(b);
    const bool expected = std::ranges::any_of(
        Addresses(a), [&](int64_t address) { return in_b.contains(address); });
    ASSERT_EQ(Overlap(machine, a, b), expected) << round;
    overlaps += expected;
  }
  EXPECT_GT(overlaps, 500);
}

}  // namespace
}  // namespace tileproof::replay
