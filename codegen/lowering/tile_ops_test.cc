// Accesses, reductions, matrix products and control flow, as they run.

#include <bit>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "codegen/lowering/test_kernel.h"
#include "gmock/gmock.h"
#include "ir/input/load.h"
#include "ir/kernel/tpk_dialect.h"
#include "mlir/Support/DebugStringHelper.h"

namespace tileproof::lowering {
namespace {

using ::absl::StrCat;
using ::absl::StrReplaceAll;

TP_TEST_ON_EACH_TARGET(Tiles);

Elements Made(int count, const std::function<uint64_t(int)>& element) {
  Elements elements;
  for (int i = 0; i < count; ++i) elements.push_back(element(i));
  return elements;
}

// Defines %NAME, the row-major positions of a tile with the layout #NAME.
std::string Positions(const std::string& name, int64_t rows, int64_t columns) {
  return StrReplaceAll(
      R"(
  %@_rows = tpk.range : tensor<$Rx1xi32, #@>
  %@_row = tpk.broadcast %@_rows : tensor<$Rx1xi32, #@> to $T
  %@_columns = tpk.range : tensor<1x$Cxi32, #@>
  %@_column = tpk.broadcast %@_columns : tensor<1x$Cxi32, #@> to $T
  %@_pitch = arith.constant dense<$C> : $T
  %@_start = arith.muli %@_row, %@_pitch : $T
  %@ = arith.addi %@_start, %@_column : $T)",
      {{"@", name},
       {"$R", StrCat(rows)},
       {"$C", StrCat(columns)},
       {"$T", StrCat("tensor<", rows, "x", columns, "xi32, #", name, ">")}});
}

// Copies the elements from 16 to 272, of which those past 208 are masked.
TEST_P(Tiles, MoveUnderEachKindOfAddress) {
  constexpr std::string_view kKernel = R"(
#l = #tpk.layout<register(d0, 4), lane(d0, $LANES), register(d0, $REST)>
func.func @f(%in: memref<?x$E> {tpk.multiple_of = 16},
             %out: memref<?x$E> {tpk.multiple_of = 16})
    attributes {tpk.workgroup_size = array<i64: $LANES, 1, 1>} {
  %base = arith.constant 16 : $B
  %i32 = tpk.range : tensor<256xi32, #l>
  %i64 = arith.extsi %i32 : tensor<256xi32, #l> to tensor<256xi64, #l>
  %c192 = arith.constant dense<192> : tensor<256x$O, #l>
  %c224 = arith.constant dense<224> : tensor<256x$O, #l>
  %read = arith.cmpi slt, %$O, %c192 : tensor<256x$O, #l>
  %written = arith.cmpi slt, %$O, %c224 : tensor<256x$O, #l>
  %one = arith.constant dense<1> : tensor<256x$E, #l>
  %x = tpk.buffer_load %in[%base + %$O] mask %read other %one
      : memref<?x$E>, tensor<256x$E, #l>, $B + $O
  tpk.buffer_store %x, %out[%base + %$O] mask %written
      : memref<?x$E>, tensor<256x$E, #l>, $B + $O
  return
})";
  for (auto [element, base, offset] : {std::tuple("i8", "i32", "i32"),
                                       {"i1", "i64", "i32"},
                                       {"i16", "i32", "i64"},
                                       {"i8", "i64", "i64"},
                                       {"i64", "i64", "i64"}}) {
    const int range = element == std::string("i1") ? 2 : 251;
    const Elements in = Made(208, [&](int i) { return i / 3 % range; });
    const auto after =
        Run(StrReplaceAll(kKernel,
                          {{"$E", element},
                           {"$B", base},
                           {"$O", offset},
                           {"$REST", StrCat(64 / target().subgroup_size)}}),
            {in, Elements(240)});
    ASSERT_TRUE(after.ok()) << after.status();
    EXPECT_EQ((*after)[1], Made(240,
                                [&](int i) {
                                  return i < 16 ? 0 : i < 208 ? in[i] : 1;
                                }))
        << element << ", " << base << " + " << offset;
  }
}

// Rows of `lanes` lanes; two subgroups hold copies.
TEST_P(Tiles, ReduceAcrossEachNumberOfLanes) {
  constexpr std::string_view kKernel = R"(
#l = #tpk.layout<$LAYOUT, register(d1, 3), register(d0, 2), subgroup(copy, 2)>
func.func @f(%in: memref<?x$E>, %out: memref<?x$E>)
    attributes {tpk.workgroup_size = array<i64: $THREADS, 1, 1>} {
  %c0 = arith.constant 0 : i32
  $POSITIONS
  %x = tpk.buffer_load %in[%c0 + %l] : memref<?x$E>, tensor<$Rx$Cx$E, #l>
  %r = tpk.reduce $KIND %x along 1 : tensor<$Rx$Cx$E, #l> to tensor<$Rx1x$E, #l>
  tpk.buffer_store %r, %out[%c0 + %l_rows] : memref<?x$E>, tensor<$Rx1x$E, #l>
  return
})";
  struct Kind {
    const char* name;
    const char* element;
    uint64_t (*value)(int);
    uint64_t (*combine)(uint64_t, uint64_t);
  };
  // Positive floats are ordered as their bits are.
  constexpr Kind kKinds[] = {
      {"addi", "i64", [](int i) { return i * 0x9e3779b97f4a7c15; },
       [](uint64_t a, uint64_t b) { return a + b; }},
      {"maximumf", "f16", [](int i) -> uint64_t { return i * 7919 % 30000; },
       [](uint64_t a, uint64_t b) { return std::max(a, b); }},
      {"addf", "f32",
       [](int i) -> uint64_t { return std::bit_cast<uint32_t, float>(i); },
       [](uint64_t a, uint64_t b) -> uint64_t {
         return std::bit_cast<uint32_t>(std::bit_cast<float, uint32_t>(a) +
                                        std::bit_cast<float, uint32_t>(b));
       }}};
  const int64_t size = target().subgroup_size;
  for (int64_t lanes = 1; lanes <= size; lanes *= 2) {
    const int64_t rows = 2 * size / lanes, columns = 3 * lanes;
    const std::string along = StrCat("lane(d1, ", lanes, ")");
    const std::string across = StrCat("lane(d0, ", size / lanes, ")");
    for (const std::string& layout :
         {StrCat(along, ", ", across), StrCat(across, ", ", along)}) {
      for (const Kind& kind : kKinds) {
        const Elements in = Made(rows * columns, kind.value);
        const auto after =
            Run(StrReplaceAll(kKernel,
                              {{"$LAYOUT", layout},
                               {"$THREADS", StrCat(2 * size)},
                               {"$POSITIONS", Positions("l", rows, columns)},
                               {"$R", StrCat(rows)},
                               {"$C", StrCat(columns)},
                               {"$E", kind.element},
                               {"$KIND", kind.name}}),
                {in, Elements(rows)});
        ASSERT_TRUE(after.ok()) << after.status();
        EXPECT_EQ((*after)[1],
                  Made(rows,
                       [&](int row) {
                         const auto first = in.begin() + row * columns;
                         return std::accumulate(first + 1, first + columns,
                                                *first, kind.combine);
                       }))
            << kind.name << " under " << layout;
      }
    }
  }
}

// The first subgroup reads back what it stored. Had the second stored its copy,
// they would race.
TEST_P(Tiles, StoreOnlyTheirFirstCopy) {
  const int64_t lanes = target().subgroup_size;
  const auto after = Run(StrReplaceAll(R"(
#both = #tpk.layout<lane(d0, $LANES), subgroup(d0, 2)>
!copied = tensor<$LANESxi32, #tpk.layout<lane(d0, $LANES), subgroup(copy, 2)>>
!i = tensor<$THREADSxi32, #both>
func.func @f(%first: memref<?xi32>, %second: memref<?xi32>)
    attributes {tpk.workgroup_size = array<i64: $THREADS, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %lane = tpk.range : !copied
  tpk.buffer_store %lane, %first[%c0 + %lane] : memref<?xi32>, !copied
  %at = tpk.range : !i
  %lanes = arith.constant dense<$LANES> : !i
  %low = arith.cmpi slt, %at, %lanes : !i
  %x = tpk.buffer_load %first[%c0 + %at] mask %low other %at : memref<?xi32>, !i
  tpk.buffer_store %x, %second[%c0 + %at] : memref<?xi32>, !i
  return
})",
                                       {{"$THREADS", StrCat(2 * lanes)}}),
                         {Elements(lanes), Elements(2 * lanes)});
  ASSERT_TRUE(after.ok()) << after.status();
  EXPECT_EQ((*after)[1], Made(2 * lanes, [](int i) { return i; }));
}

// Five times, odd steps reverse the tile through their own slot of shared
// memory, and even ones add to it.
TEST_P(Tiles, PassThroughLoopsBranchesAndSlots) {
  const auto after =
      Run(StrReplaceAll(R"(
#l = #tpk.layout<register(d0, 2), lane(d0, $LANES), subgroup(d0, $SUBGROUPS)>
!i = tensor<256xi32, #l>
func.func @f(%out: memref<?xi32> {tpk.multiple_of = 16})
    attributes {tpk.workgroup_size = array<i64: 128, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c128 = arith.constant 128 : i32
  %c5 = arith.constant 5 : i32
  %shared = tpk.shared_buffer at 16 : memref<1000xi32>
  %at = tpk.range : !i
  %last = arith.constant dense<255> : !i
  %back = arith.subi %last, %at : !i
  %r = scf.for %t = %c0 to %c5 step %c1 iter_args(%x = %at) -> !i : i32 {
    %odd = arith.trunci %t : i32 to i1
    %next = scf.if %odd -> !i {
      %slot = arith.muli %t, %c128 : i32
      tpk.shared_store %x, %shared[%slot + %at] : memref<1000xi32>, !i
      tpk.barrier
      %y = tpk.shared_load %shared[%slot + %back] : memref<1000xi32>, !i
      scf.yield %y : !i
    } else {
      %y = arith.addi %x, %at : !i
      scf.yield %y : !i
    }
    scf.yield %next : !i
  }
  %id = tpk.workgroup_id 0
  %second = arith.cmpi eq, %id, %c1 : i32
  scf.if %second {
    tpk.buffer_store %r, %out[%c0 + %at] : memref<?xi32>, !i
  }
  return
})",
                        {{"$SUBGROUPS", StrCat(128 / target().subgroup_size)}}),
          {Elements(256)}, /*workgroups=*/3);
  ASSERT_TRUE(after.ok()) << after.status();
  EXPECT_EQ((*after)[0], Made(256, [](int i) { return 255 + 2 * i; }));
}

// The tables of the compiler and of the emulator were written apart.
TEST_P(Tiles, MultiplyWithEachMatrixInstruction) {
  constexpr std::string_view kKernel = R"(
#a = $A
#b = $B
#c = $C
func.func @f(%as: memref<?xi8>, %bs: memref<?xi8>, %cs: memref<?xi32>)
    attributes {tpk.workgroup_size = array<i64: $THREADS, 1, 1>} {
  %c0 = arith.constant 0 : i32
  $POSITIONS
  %a0 = tpk.buffer_load %as[%c0 + %a] : memref<?xi8>, tensor<64x64xi8, #a>
  %b0 = tpk.buffer_load %bs[%c0 + %b] : memref<?xi8>, tensor<32x64xi8, #b>
  %a1 = $IN %a0 : tensor<64x64xi8, #a> to tensor<64x64x$E, #a>
  %b1 = $IN %b0 : tensor<32x64xi8, #b> to tensor<32x64x$E, #b>
  %c1 = $IN %c : tensor<64x32xi32, #c> to tensor<64x32x$S, #c>
  %d = tpk.mma %a1, %b1, %c1
      : tensor<64x64x$E, #a>, tensor<32x64x$E, #b>, tensor<64x32x$S, #c>
  %r = $OUT %d : tensor<64x32x$S, #c> to tensor<64x32xi32, #c>
  tpk.buffer_store %r, %cs[%c0 + %c] : memref<?xi32>, tensor<64x32xi32, #c>
  return
})";
  const auto context = MakeContext();
  context->loadDialect<tpk::TpkDialect>();
  auto text = [&](const tpk::Layout& layout) {
    return mlir::debugString(tpk::LayoutAttr::get(context.get(), layout));
  };
  auto a = [](int i) { return i * i % 251 - 125; };
  auto b = [](int i) { return i * 37 % 241 - 120; };
  const Elements expected = Made(64 * 32, [&](int i) {
    uint32_t sum = i;
    for (int k = 0; k < 64; ++k) sum += a(i / 32 * 64 + k) * b(i % 32 * 64 + k);
    return sum;
  });
  for (const auto& instruction : target().matrix_instructions) {
    const auto layouts = target().TileMma(instruction, {2, 1}, {64, 32, 64});
    const bool is_float = instruction.input_type != "i8";
    const auto after = Run(
        StrReplaceAll(
            kKernel,
            {{"$A", text(layouts.lhs)},
             {"$B", text(layouts.rhs)},
             {"$C", text(layouts.accumulator)},
             {"$THREADS", StrCat(2 * target().subgroup_size)},
             {"$POSITIONS", Positions("a", 64, 64) + Positions("b", 32, 64) +
                                Positions("c", 64, 32)},
             {"$E", instruction.input_type},
             {"$S", is_float ? "f32" : "i32"},
             {"$IN", is_float ? "arith.sitofp" : "arith.bitcast"},
             {"$OUT", is_float ? "arith.fptosi" : "arith.bitcast"}}),
        {Made(64 * 64, a), Made(32 * 64, b), Elements(64 * 32)});
    ASSERT_TRUE(after.ok()) << after.status();
    EXPECT_EQ((*after)[2], expected) << instruction.input_type;
  }
}

}  // namespace
}  // namespace tileproof::lowering
